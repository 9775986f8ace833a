// Nothing is wrong here. With the variables in ci.env, gRPC sends the program's loopback traffic to the proxy, and the
// program dies while it registers its root stack.
import * as aws from "@pulumi/aws";

new aws.s3.Bucket("artifacts");
