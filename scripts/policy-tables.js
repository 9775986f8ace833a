// The README's tables of policies, which generate.js writes.

/** Each harm, with the policies that prevent it. Those with a mandatory policy come first. */
const HARMS = {
  "Resources that move, or are replaced with their provider": [
    "provider-target-changed",
    "provider-replaced",
    "default-provider-region",
    "provider-urn-from-output",
    "provider-region-from-output",
    "explicit-provider-region",
    "provider-target-edited",
    "kubernetes-cluster-identifier",
  ],
  "Data that a rename or a deletion destroys": [
    "rename-deletes-data",
    "object-owned-twice",
    "renamed-without-alias",
    "resource-name-from-output",
    "leftover-import",
  ],
  "Previews that differ from the update": ["resource-in-apply", "resource-after-awaited-output"],
  "Stacks that can no longer be refreshed, updated or destroyed": [
    "time-provider-version",
    "provider-known-bad-version",
    "provider-downgraded",
    "provider-expiring-credentials",
    "dynamic-provider-stored-path",
  ],
  "Runs that pass without being checked": ["unchecked-state", "unchecked-source"],
  "Resources created in the wrong place": [
    "default-provider-target",
    "explicit-provider-target",
    "component-child-without-parent",
    "provider-package-mismatch",
    "no-default-providers",
  ],
  "Inputs that do not do what was meant": [
    "input-from-stringified-output",
    "time-rotation-needs-refresh",
    "time-rotation-single-unit",
    "beanstalk-instance-profile",
  ],
};

const LEVELS = ["mandatory", "advisory", "disabled"];

function renderPolicyTables(policies) {
  const stray = policies.find(({ name }) => !Object.values(HARMS).flat().includes(name));
  if (stray) throw new Error(`Add ${stray.name} to a harm in scripts/policy-tables.js.`);
  const tables = Object.entries(HARMS).map(([harm, names]) => {
    const group = policies.filter(({ name }) => names.includes(name));
    const rows = LEVELS.flatMap((wanted) => group.filter(({ level }) => level === wanted)).map(renderRow);
    return `### ${harm}\n\n| Policy | Default | Rule | Runs in |\n|---|---|---|---|\n${rows.join("")}`;
  });
  return tables.join("\n");
}

function renderRow({ name, level, description, checkResource, checkStack, checkProgram, checkFiles }) {
  const where = [(checkResource || checkStack || checkProgram) && "preview", checkFiles && "`check`"].filter(Boolean);
  return `| [\`${name}\`](docs/policies/${name}.md) | ${level} | ${description} | ${where.join(", ")} |\n`;
}

module.exports = { renderPolicyTables };
