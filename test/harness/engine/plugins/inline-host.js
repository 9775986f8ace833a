// For a CLI without the Node language host: runs the project's entry point as an Automation API inline program. The
// SDK's server for those answers under the host's name, so that tests type the same commands on every installation.
const fs = require("node:fs");
const path = require("node:path");
const transform = require("../../transform");
const { sdkOf, serve } = require("./serve");

const sdkRequire = sdkOf(process.cwd());
const { LanguageServer } = sdkRequire("./automation/server");
const { LanguageRuntimeService } = sdkRequire("./proto/language_grpc_pb");

require.extensions[".ts"] = (module, fileName) => {
  module._compile(transform.process(fs.readFileSync(fileName, "utf8"), fileName).code, fileName);
};

const server = new LanguageServer();

serve(sdkRequire, LanguageRuntimeService, {
  getPluginInfo: server.getPluginInfo,
  getRequiredPlugins: server.getRequiredPlugins,
  run(call, callback) {
    const { request } = call;
    // The SDK's server expects the engine's address in the request. A host gets it as its last argument.
    request.setArgsList([process.argv.at(-1)]);
    server.program = async () => require(path.resolve(request.getPwd(), request.getProgram()));
    server.run(call, callback);
  },
});
