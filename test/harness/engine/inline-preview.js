// Previews an inline program through the Automation API, and prints the result as the harness's `preview` gives it.
// Usage: node inline-preview.js WORK_DIR PROGRAM PACK
const { LocalWorkspace } = require("@pulumi/pulumi/automation");
const { violationsIn } = require("./violations");

async function main(workDir, source, pack) {
  const program = async () => require(source);
  const stack = await LocalWorkspace.selectStack({ stackName: "dev", projectName: "app", program }, { workDir });
  // The SDK can deliver an event twice.
  const events = new Map();
  const onEvent = (event) => events.set(event.sequence, event);
  const result = await stack.preview({ policyPacks: [pack], onEvent }).then(
    ({ stdout }) => ({ code: 0, output: stdout }),
    (error) => ({ code: 1, output: error.message }),
  );
  console.log(JSON.stringify({ ...result, violations: violationsIn([...events.values()]) }));
}

main(...process.argv.slice(2));
