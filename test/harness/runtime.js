// jest would load the product and its grammars anew for each test file, which takes longer than most files' tests do.
// Here it loads only what is under test/. Node loads the rest, once for each worker.
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const { default: Runtime } = require("jest-runtime");
const { addHook } = require("sucrase/dist/register");

const TESTS = path.join(__dirname, "..") + path.sep;

addHook(".ts", { transforms: ["typescript", "imports"], disableESTransforms: true });

/** By file. jest runs its own modules anew for each test file, but they need be compiled only once. */
const compiled = new Map();

module.exports = class extends Runtime {
  constructor(...args) {
    super(...args);
    this.executor.compile = (source, filename) => {
      if (compiled.get(filename)?.source !== source) {
        const run = vm.compileFunction(source, this.executor.injectedModuleParameters, { filename });
        compiled.set(filename, { source, run });
      }
      return compiled.get(filename).run;
    };
  }

  requireModuleOrMock(from, name) {
    const isOfTests = name.startsWith(".") && path.resolve(path.dirname(from), name).startsWith(TESTS);
    return isOfTests ? super.requireModuleOrMock(from, name) : createRequire(from)(name);
  }
};
