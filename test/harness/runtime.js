// jest builds a new sandbox for each test file, and loading modules into it takes longer than most files' tests do.
const { createRequire } = require("node:module");
const vm = require("node:vm");
const { default: Runtime } = require("jest-runtime");

/**
 * Libraries that are slow to load, and keep nothing that one test file could leave for the next. Pulumi's protobuf
 * messages cannot join them: the arrays that they make would fail the policy SDK's `instanceof Array`.
 */
const SHARED = new Set(["@grpc/grpc-js", "@pulumi/pulumi", "typescript"]);

/** Reading a global is slow in a sandbox, so each module gets these as variables. Fake timers replace none of them. */
const GLOBALS = "Array, Boolean, Error, JSON, Map, Math, Number, Object, RegExp, Set, String, Symbol";

/** By file. Every sandbox runs a module anew, but from the same bytecode. */
const compiled = new Map();

function scriptOf(source, filename, parameters) {
  if (compiled.get(filename)?.source !== source) {
    const wrapped = `((${GLOBALS}) => function (${parameters}) {${source}\n})(${GLOBALS})`;
    compiled.set(filename, { source, script: new vm.Script(wrapped, { filename }) });
  }
  return compiled.get(filename).script;
}

module.exports = class extends Runtime {
  constructor(config, environment, ...rest) {
    super(config, environment, ...rest);
    this.executor.compile = (source, filename) => {
      const sandbox = environment.getVmContext();
      return sandbox && scriptOf(source, filename, this.executor.injectedModuleParameters).runInContext(sandbox);
    };
  }

  /** Loads the shared libraries once in a process, outside the sandbox. */
  requireModuleOrMock(from, name) {
    return SHARED.has(name) ? createRequire(from)(name) : super.requireModuleOrMock(from, name);
  }
};
