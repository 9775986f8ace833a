// Writes configs/schema.json from the compiled policies: npm run build && node scripts/generate-schema.js
const { writeFileSync } = require("node:fs");
const { join } = require("node:path");
const prettier = require("prettier");
const { policies } = require("../dist/policies");
const { configFileSchema } = require("../dist/src/config/file-schema");

async function main() {
  const file = join(__dirname, "..", "configs", "schema.json");
  const style = await prettier.resolveConfig(file);
  writeFileSync(file, await prettier.format(JSON.stringify(configFileSchema(policies)), { ...style, filepath: file }));
}

main();
