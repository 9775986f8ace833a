const { availableParallelism } = require("node:os");

/** A test's folder decides its tier. Every folder that is not named here is in the tier "unit". */
const TIERS = ["stress", "engine", "system", "cloud", "packaging", "cluster", "real"];

const folderOf = (tier) => `<rootDir>/test/${tier}/`;

const common = {
  testMatch: ["**/*.test.ts"],
  transform: { "\\.ts$": "<rootDir>/test/harness/transform.js" },
  testEnvironment: "<rootDir>/test/harness/environment.js",
  runtime: "<rootDir>/test/harness/runtime.js",
  roots: ["<rootDir>/test"],
};

/** @type {import("jest").Config} */
module.exports = {
  projects: [
    { ...common, displayName: "unit", testPathIgnorePatterns: TIERS.map(folderOf) },
    ...TIERS.map((tier) => ({ ...common, displayName: tier, testMatch: [`${folderOf(tier)}**/*.test.ts`] })),
  ],
  testTimeout: 120_000,
  // A real-engine test keeps several processes busy, but also waits often enough to share even two cores.
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
};
