module uploads

go 1.23

require (
	github.com/pulumi/pulumi-aws/sdk/v6 v6.83.4
	github.com/pulumi/pulumi/sdk/v3 v3.248.0
	github.com/pulumiverse/pulumi-time/sdk v0.1.0
)
