/** @type {import("jest").Config} */
module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  // `isolatedModules` in tsconfig.json makes this transpile only; `npm run typecheck` checks the source's types.
  transform: { "\\.ts$": ["ts-jest", {}] },
  testTimeout: 120_000,
};
