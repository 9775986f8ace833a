const { availableParallelism } = require("node:os");

/** A test's folder decides its tier. Every folder that is not named here is in the tier "unit". */
const TIERS = { engine: ["engine"], packaging: ["packaging", "cloud"] };

const inFolders = (folders) => folders.map((folder) => `<rootDir>/test/${folder}/`);

const common = {
  testMatch: ["**/*.test.ts"],
  transform: {
    "\\.ts$": "<rootDir>/test/harness/transform.js",
    "tree-sitter\\.js$": "<rootDir>/test/harness/static-imports.js",
  },
  transformIgnorePatterns: ["/node_modules/(?!@vscode/tree-sitter-wasm/)"],
  runtime: "<rootDir>/test/harness/runtime.js",
  roots: ["<rootDir>/test"],
};

/** @type {import("jest").Config} */
module.exports = {
  projects: [
    { ...common, displayName: "unit", testPathIgnorePatterns: inFolders(Object.values(TIERS).flat()) },
    ...Object.entries(TIERS).map(([displayName, folders]) => ({
      ...common,
      displayName,
      testMatch: inFolders(folders).map((folder) => `${folder}**/*.test.ts`),
    })),
  ],
  testTimeout: 120_000,
  // A real-engine test keeps several processes busy, but also waits often enough to share even two cores.
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
};
