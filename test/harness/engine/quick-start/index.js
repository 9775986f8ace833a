// Preloaded into every Node process under the engine, where loading libraries takes longer than a small preview does.
// It changes when and how the checkout's dependencies are loaded, and nothing that they do. The pack's own code, and
// every copy that a packaging test installs, load as they do for a user.
const fs = require("node:fs");
const path = require("node:path");
const { cacheCompiledCode } = require("./compile-cache");
const { deferUnusedModules } = require("./deferred");

const ROOT = path.resolve(__dirname, "../../../..");
const LIBRARIES = fs.realpathSync(path.join(ROOT, "node_modules")) + path.sep;

cacheCompiledCode(LIBRARIES, path.join(ROOT, ".cache", "compiled", process.version));
deferUnusedModules(path.join(LIBRARIES, "@pulumi", "pulumi") + path.sep);
