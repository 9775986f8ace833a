import pulumi
import pulumi_aws as aws
import pulumiverse_time as time

from access import allow_reading

tags = {"team": pulumi.Config().require("team")}

# Pulumi.dev.yaml pins aws:region.
uploads = aws.s3.Bucket("uploads", tags=tags)

# A fixed name gives the provider the same URN in every run.
replica = aws.Provider("replica", region="us-east-1")
aws.s3.Bucket("uploads-replica", tags=tags, opts=pulumi.ResourceOptions(provider=replica))

time.Rotating("key-rotation", rotation_days=30)

# The Output goes in as an input, so every preview shows the policy.
allow_reading(uploads.arn)
