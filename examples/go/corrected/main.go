package main

import (
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/s3"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
	"github.com/pulumiverse/pulumi-time/sdk/go/time"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		bucket := &s3.BucketArgs{Tags: pulumi.StringMap{"team": pulumi.String(config.Require(ctx, "team"))}}

		// Pulumi.dev.yaml pins aws:region.
		uploads, err := s3.NewBucket(ctx, "uploads", bucket)
		if err != nil {
			return err
		}

		// A fixed name gives the provider the same URN in every run.
		replica, err := aws.NewProvider(ctx, "replica", &aws.ProviderArgs{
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

		// The Output goes in as an input, so every preview shows the policy.
		return allowReading(ctx, uploads.Arn)
	})
}
