// For a CLI without `pulumi-analyzer-policy`. Like that shell script, it starts the pack's own copy of the SDK's runner.
require(require.resolve("@pulumi/pulumi/cmd/run-policy-pack", { paths: [process.cwd()] }));
