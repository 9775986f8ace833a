// Deploy with AWS_REGION set, then preview without it: the default provider is replaced, and both buckets with it.
import * as aws from "@pulumi/aws";

new aws.s3.Bucket("invoices");
new aws.s3.Bucket("audit-logs");
