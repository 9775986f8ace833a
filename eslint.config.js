const js = require("@eslint/js");
const { defineConfig, globalIgnores } = require("eslint/config");
const typescript = require("typescript-eslint");
const imports = require("./scripts/import-rules");

const nodeGlobals = ["require", "module", "exports", "process", "console", "Buffer", "URL", "__dirname", "__filename"];
const timerGlobals = ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"];

module.exports = defineConfig(
  globalIgnores(["dist/", ".cache/", "coverage/"]),
  js.configs.recommended,
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["src/**/*.ts", "policies/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: __dirname } },
    plugins: { imports },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "imports/layers": "error",
      "imports/no-cycle": "error",
    },
  },
  {
    files: ["**/*.js"],
    languageOptions: {
      sourceType: "commonjs",
      globals: Object.fromEntries([...nodeGlobals, ...timerGlobals].map((name) => [name, "readonly"])),
    },
  },
);
