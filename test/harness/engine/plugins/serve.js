const { createRequire } = require("node:module");
const { answerReadinessProbe } = require("./probe");

/**
 * Loads modules as the Pulumi SDK that `folder` uses would. Its generated services accept only their own copy of the
 * SDK, and of the gRPC and protobuf libraries.
 */
function sdkOf(folder) {
  return createRequire(require.resolve("@pulumi/pulumi", { paths: [folder] }));
}

/** An engine that is killed cannot end its plugins, and `pulumi policy publish` does not end the pack's process. */
function exitWithEngine() {
  const engine = process.ppid;
  setInterval(() => process.ppid === engine || process.exit(1), 1000).unref();
}

/** Starts a gRPC server on loopback. Methods left out answer "unimplemented". */
function listen(sdkRequire, service, methods, onPort) {
  const grpc = sdkRequire("@grpc/grpc-js");
  const server = new grpc.Server({ "grpc.max_receive_message_length": 400 * 1024 * 1024 });
  server.addService(service, methods);
  server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
    if (error) throw error;
    onPort(port);
  });
  return server;
}

/** Pulumi's plugin protocol: listen, and print the port. */
function serve(sdkRequire, service, methods) {
  answerReadinessProbe();
  listen(sdkRequire, service, methods, (port) => process.stdout.write(`${port}\n`));
  exitWithEngine();
}

module.exports = { exitWithEngine, listen, sdkOf, serve };
