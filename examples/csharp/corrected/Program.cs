using Pulumi;
using Pulumi.Aws.S3;
using Pulumiverse.Time;
using Aws = Pulumi.Aws;

return await Deployment.RunAsync(() =>
{
    var team = new Pulumi.Config().Require("team");

    // Pulumi.dev.yaml pins aws:region.
    var uploads = new Bucket("uploads", new() { Tags = { { "team", team } } });

    // A fixed name gives the provider the same URN in every run.
    var replica = new Aws.Provider("replica", new() { Region = "us-east-1" });
    _ = new Bucket("uploads-replica", new() { Tags = { { "team", team } } }, new() { Provider = replica });

    _ = new Rotating("key-rotation", new() { RotationDays = 30 });

    // The Output goes in as an input, so every preview shows the policy.
    Access.AllowReading(uploads.Arn);
});
