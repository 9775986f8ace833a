const { createRequire } = require("node:module");
const { default: Runtime } = require("jest-runtime");

/**
 * Libraries that are slow to load, and keep nothing that one test file could leave for the next. Pulumi's protobuf
 * messages cannot join them: the arrays that they make would fail the policy SDK's `instanceof Array`.
 */
const SHARED = new Set(["@grpc/grpc-js", "@pulumi/pulumi", "typescript"]);

/** Loads those libraries once in a process, outside the sandbox that jest builds for each test file. */
module.exports = class extends Runtime {
  requireModuleOrMock(from, name) {
    return SHARED.has(name) ? createRequire(from)(name) : super.requireModuleOrMock(from, name);
  }
};
