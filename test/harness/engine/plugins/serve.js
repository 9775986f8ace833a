const { createRequire } = require("node:module");

/** The SDK's generated services work only with the gRPC and protobuf libraries that the SDK itself uses. */
const sdkRequire = createRequire(require.resolve("@pulumi/pulumi"));

/** Pulumi's plugin protocol: listen on loopback, and print the port. Methods left out answer "unimplemented". */
function serve(service, methods) {
  const grpc = sdkRequire("@grpc/grpc-js");
  const server = new grpc.Server({ "grpc.max_receive_message_length": 400 * 1024 * 1024 });
  server.addService(service, methods);
  server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
    if (error) throw error;
    console.log(port);
  });
  // An engine that is killed cannot end its plugins.
  const engine = process.ppid;
  setInterval(() => process.ppid === engine || process.exit(1), 1000);
}

module.exports = { sdkRequire, serve };
