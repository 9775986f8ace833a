// jest would load the product and its grammars again for each test file, at about a second of CPU each time.
// With this runtime it loads only what is under test/. Node loads the rest, once for each worker.
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const { default: Runtime } = require("jest-runtime");
const { addHook } = require("sucrase/dist/register");

const TESTS = path.join(__dirname, "..") + path.sep;

addHook(".ts", { transforms: ["typescript", "imports"], disableESTransforms: true });

module.exports = class extends Runtime {
  constructor(...args) {
    super(...args);
    // jest's own compile step needs a sandbox, and environment.js has none.
    this.executor.compile = (source, filename) =>
      vm.compileFunction(source, this.executor.injectedModuleParameters, { filename });
  }

  requireModuleOrMock(from, name) {
    const isOfTests = name.startsWith(".") && path.resolve(path.dirname(from), name).startsWith(TESTS);
    return isOfTests ? super.requireModuleOrMock(from, name) : createRequire(from)(name);
  }
};
