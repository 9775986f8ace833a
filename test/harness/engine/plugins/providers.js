// Serves every stand-in provider of a test file. The engine starts a process for each provider in each run, and a Node
// process for each would take a quarter of the tests' time. So that process is provider.sh, which connects here.
const net = require("node:net");
const readline = require("node:readline");
const { parentPort } = require("node:worker_threads");
const { ResourceProviderService } = require("@pulumi/pulumi/proto/provider_grpc_pb");
const { answerReadinessProbe } = require("./probe");
const { providerMethods } = require("./provider");
const { listen, sdkOf } = require("./serve");

/** A launcher sends its package, its variables, and an empty line. The provider lives as long as the connection. */
async function serveProvider(launcher) {
  const lines = [];
  for await (const line of readline.createInterface({ input: launcher })) {
    if (line === "") break;
    lines.push(line);
  }
  const [name, ...variables] = lines;
  const env = Object.fromEntries(variables.map((line) => line.split(/=(.*)/, 2)));
  const server = listen(sdkOf(__dirname), ResourceProviderService, providerMethods(name, env), (port) =>
    launcher.write(`${port}\n`),
  );
  launcher.on("error", () => launcher.destroy());
  launcher.on("close", () => server.forceShutdown()).resume();
}

answerReadinessProbe();
const launchers = net.createServer(serveProvider);
launchers.listen(0, "127.0.0.1", () => parentPort.postMessage(launchers.address().port));
