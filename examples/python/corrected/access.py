import pulumi
import pulumi_aws as aws


def allow_reading(bucket_arn: pulumi.Input[str]) -> aws.iam.Policy:
    statement = {"Effect": "Allow", "Action": "s3:GetObject", "Resource": pulumi.Output.concat(bucket_arn, "/*")}
    document = pulumi.Output.json_dumps({"Version": "2012-10-17", "Statement": [statement]})
    return aws.iam.Policy("read-uploads", policy=document)
