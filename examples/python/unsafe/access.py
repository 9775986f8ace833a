import json

import pulumi_aws as aws


def allow_reading(bucket_arn: str) -> aws.iam.Policy:
    statement = {"Effect": "Allow", "Action": "s3:GetObject", "Resource": f"{bucket_arn}/*"}
    return aws.iam.Policy("read-uploads", policy=json.dumps({"Version": "2012-10-17", "Statement": [statement]}))
