using Pulumi;
using Pulumi.Aws.S3;
using Pulumiverse.Time;
using Aws = Pulumi.Aws;

return await Deployment.RunAsync(() =>
{
    var team = new Pulumi.Config().Require("team");

    // The stack's config has no aws:region for this bucket's default provider.
    var uploads = new Bucket("uploads", new() { Tags = { { "team", team } } });

    // uploads.Id is an Output, so the provider's name holds an error message instead of the ID.
    var replica = new Aws.Provider($"replica-{uploads.Id}", new() { Region = "us-east-1" });
    _ = new Bucket("uploads-replica", new() { Tags = { { "team", team } } }, new() { Provider = replica });

    _ = new Rotating("key-rotation", new() { RotationDays = 30 });

    // The first preview does not show the policy, because the callback does not run until the bucket exists.
    uploads.Arn.Apply(arn => Access.AllowReading(arn));
});
