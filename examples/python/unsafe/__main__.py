import pulumi
import pulumi_aws as aws
import pulumiverse_time as time

from access import allow_reading

tags = {"team": pulumi.Config().require("team")}

# The stack's config has no aws:region for this bucket's default provider.
uploads = aws.s3.Bucket("uploads", tags=tags)

# `uploads.id` is an Output, so the provider's name holds an error message instead of the ID.
replica = aws.Provider(f"replica-{uploads.id}", region="us-east-1")
aws.s3.Bucket("uploads-replica", tags=tags, opts=pulumi.ResourceOptions(provider=replica))

time.Rotating("key-rotation", rotation_days=30)

# The first preview does not show the policy, because the callback does not run until the bucket exists.
uploads.arn.apply(lambda arn: allow_reading(arn))
