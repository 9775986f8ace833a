// Rewrites all that is derived from the list of policies and the advisories: npm run generate
const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const prettier = require("prettier");
const { policies } = require("../dist/policies");
const { ADVISORIES_OPTION } = require("../dist/policies/shared/advisory-option");
const { configFileSchema } = require("../dist/src/config/file-schema");
const { ADVISORIES } = require("../dist/src/knowledge/advisories");
const { renderAdvisories } = require("./advisories-page");
const { renderPolicyTables } = require("./policy-tables");

const pathOf = (name) => join(__dirname, "..", name);
const read = (name) => readFileSync(pathOf(name), "utf8");
const link = (name, folder) => `[\`${name}\`](${folder}/${name}.md)`;

/** A ready config: one level for all, and the default level for the policies that have one of `kept`. */
function readyConfig(all, kept) {
  const own = policies.filter(({ level }) => kept.includes(level)).map(({ name, level }) => [name, level]);
  return JSON.stringify({ all, ...Object.fromEntries(own) }, null, 2);
}

function readmeWithTables() {
  return read("README.md").replace(/^### [^]*?(?=^## Docs)/m, () => `${renderPolicyTables(policies)}\n`);
}

/** The page of error messages ends with a list of the policies that none of its rows links to. */
function errorsWithOthers() {
  const heading = "## Mistakes with no message of their own";
  const [page] = read("docs/errors.md").split(heading);
  const others = policies.filter(({ name }) => !page.includes(`(policies/${name}.md)`));
  const items = others.map(({ name, description }) => `- ${link(name, "policies")}: ${description}\n`);
  return others.length === 0 ? page : `${page}\n${heading}\n\n${items.join("")}`;
}

const FILES = {
  "configs/schema.json": JSON.stringify(configFileSchema(policies)),
  "configs/observe.json": readyConfig("advisory", ["disabled"]),
  "configs/enforce.json": readyConfig("advisory", ["mandatory", "disabled"]),
  "configs/strict.json": readyConfig("mandatory", ["disabled"]),
  "README.md": readmeWithTables(),
  "docs/errors.md": errorsWithOthers(),
  "docs/advisories.md": renderAdvisories(ADVISORIES, ADVISORIES_OPTION),
};

async function main() {
  for (const [name, text] of Object.entries(FILES)) {
    const filepath = pathOf(name);
    writeFileSync(filepath, await prettier.format(text, { ...(await prettier.resolveConfig(filepath)), filepath }));
  }
}

main();
