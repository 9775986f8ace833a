// For a CLI without `pulumi-analyzer-policy`. Like that shell script, it starts the pack's own copy of the SDK's runner.
const { exitWithEngine, sdkOf } = require("./serve");

exitWithEngine();
sdkOf(process.cwd())("./cmd/run-policy-pack");
