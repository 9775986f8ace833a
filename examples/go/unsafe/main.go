package main

import (
	"fmt"

	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/s3"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
	"github.com/pulumiverse/pulumi-time/sdk/go/time"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		bucket := &s3.BucketArgs{Tags: pulumi.StringMap{"team": pulumi.String(config.Require(ctx, "team"))}}

		// The stack's config has no aws:region for this bucket's default provider.
		uploads, err := s3.NewBucket(ctx, "uploads", bucket)
		if err != nil {
			return err
		}

		// uploads.ID() is an Output, so the provider's name holds an address that changes from run to run.
		replica, err := aws.NewProvider(ctx, fmt.Sprintf("replica-%v", uploads.ID()), &aws.ProviderArgs{
			Region: pulumi.String("us-east-1"),
		})
		if err != nil {
			return err
		}
		if _, err := s3.NewBucket(ctx, "uploads-replica", bucket, pulumi.Provider(replica)); err != nil {
			return err
		}

		if _, err := time.NewRotating(ctx, "key-rotation", &time.RotatingArgs{RotationDays: pulumi.Int(30)}); err != nil {
			return err
		}

		// The first preview does not show the policy, because the callback does not run until the bucket exists.
		uploads.Arn.ApplyT(func(arn string) (string, error) {
			return arn, allowReading(ctx, arn)
		})
		return nil
	})
}
