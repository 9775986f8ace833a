// The text of docs/advisories.md, which generate.js writes.

const INTRODUCTION = `# Advisories

Provider releases that are known to do harm. [time-provider-version](policies/time-provider-version.md) reports those of
the time package, and [provider-known-bad-version](policies/provider-known-bad-version.md) the rest. The ranges come
from release tags, commits and issue threads; the releases themselves were not run.

A refresh runs the provider version that is recorded in state. An upgrade cures a refresh bug only after one
\`pulumi up\` without \`--refresh\`.

Some releases harm only state that certain earlier ones wrote. A preview reads the stack's state, and reports only such
resources. Where state cannot be read, as in \`check\`, the finding gives the condition.

This page is generated. Edit \`src/knowledge/advisories.ts\`, then run \`npm run generate\`.`;

/** The whole page, from the table and the schema of the `advisories` option. */
function renderAdvisories(advisories, option) {
  const packages = [...new Set(advisories.map((advisory) => advisory.package))];
  const sections = packages.flatMap((name) => [
    `## ${name}`,
    ...advisories.filter((advisory) => advisory.package === name).map(renderEntry),
  ]);
  return `${[INTRODUCTION, ...sections, renderOption(option.items)].join("\n\n")}\n`;
}

function renderEntry(advisory) {
  return [
    `### ${advisory.package} ${code(advisory.range)}`,
    "",
    `- Affects: ${affected(advisory)}.`,
    ...(advisory.stateFrom ? [`- Only with state written by: ${code(advisory.stateFrom)}.`] : []),
    `- Harm: ${advisory.harm.replaceAll("\n", "\n  ")}`,
    `- Recovery: ${advisory.recovery.replaceAll("\n", "\n  ")}`,
    `- Source: <${advisory.source}>`,
  ].join("\n");
}

function affected({ resources, inputs, minInputs, explicitOnly, adoptsObjects }) {
  if (adoptsObjects) {
    const setting = adoptsObjects === "on-request" ? " with `upsertExistingObjects`" : "";
    return `a new resource that names the object of a deployed one, under server-side apply${setting}`;
  }
  const types = resources ? resources.map(code).join(", ") : "any resource";
  const count = minInputs ? `${minInputs} or more of ` : "";
  const withInputs = inputs ? ` with ${count}${inputs.map(code).join(", ")}` : "";
  return types + withInputs + (explicitOnly ? ", unless it is a default provider" : "");
}

function renderOption({ properties, required }) {
  const fields = Object.entries(properties).map(
    ([name, { description }]) => `- ${code(name)}${required.includes(name) ? " (required)" : ""}: ${description}`,
  );
  return [
    "## Your own advisories",
    "Both policies take an `advisories` option, and their pages have an example. Each entry has these fields:",
    fields.join("\n"),
    "The type `pulumi:providers:<package>` stands for the provider itself. `safe-providers validate-config` names a\nmalformed entry.",
  ].join("\n\n");
}

function code(text) {
  return `\`${text}\``;
}

module.exports = { renderAdvisories };
