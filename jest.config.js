const { availableParallelism } = require("node:os");

/** @type {import("jest").Config} */
module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  // `isolatedModules` in tsconfig.json makes this transpile only; `npm run typecheck` checks the source's types.
  transform: { "\\.ts$": ["ts-jest", {}], "tree-sitter\\.js$": "<rootDir>/test/harness/static-imports.js" },
  transformIgnorePatterns: ["/node_modules/(?!@vscode/tree-sitter-wasm/)"],
  testTimeout: 120_000,
  // A real-engine test keeps several processes busy, but also waits often enough to share even two cores.
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
};
