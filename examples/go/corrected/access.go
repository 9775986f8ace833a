package main

import (
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/iam"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

const readPolicy = `{
  "Version": "2012-10-17",
  "Statement": [{ "Effect": "Allow", "Action": "s3:GetObject", "Resource": "%s/*" }]
}`

func allowReading(ctx *pulumi.Context, bucketArn pulumi.StringInput) error {
	_, err := iam.NewPolicy(ctx, "read-uploads", &iam.PolicyArgs{Policy: pulumi.Sprintf(readPolicy, bucketArn)})
	return err
}
