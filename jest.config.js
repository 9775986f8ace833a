const { availableParallelism } = require("node:os");

/** @type {import("jest").Config} */
module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  transform: {
    "\\.ts$": "<rootDir>/test/harness/transform.js",
    "tree-sitter\\.js$": "<rootDir>/test/harness/static-imports.js",
  },
  transformIgnorePatterns: ["/node_modules/(?!@vscode/tree-sitter-wasm/)"],
  runtime: "<rootDir>/test/harness/runtime.js",
  testTimeout: 120_000,
  // A real-engine test keeps several processes busy, but also waits often enough to share even two cores.
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
};
