// For a CLI without `pulumi-analyzer-policy`. Like that shell script, it starts the pack's own copy of the SDK's runner.
const { answerReadinessProbe } = require("./probe");
const { exitWithEngine, sdkOf } = require("./serve");

answerReadinessProbe();
exitWithEngine();
sdkOf(process.cwd())("./cmd/run-policy-pack");
