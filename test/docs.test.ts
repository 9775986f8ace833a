import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { policies } from "../policies";
import { ADVISORIES_OPTION } from "../policies/shared/advisory-option";
import { renderAdvisories } from "../scripts/advisories-page";
import { checkOptions, optionSchemas } from "../src/config/options";
import { ADVISORIES } from "../src/knowledge/advisories";
import { holdsStringifiedOutput } from "../src/knowledge/stringified-outputs";
import { harnessFor, policyNamed } from "./policies/support";

const ROOT = join(__dirname, "..");
const names = policies.map(({ name }) => name);
const read = (file: string) => readFileSync(join(ROOT, file), "utf8");
const pageOf = (name: string) => read(`docs/policies/${name}.md`);

function section(page: string, heading: string): string {
  return page.split(/^## /m).find((part) => part.startsWith(`${heading}\n`))!;
}

/** The files in a section: each a line with its name, then a code block. */
function filesIn(text: string) {
  const blocks = text.matchAll(/^`(\S+)`:\n\n```\w+\n(.*?)^```$/gms);
  return Object.fromEntries([...blocks].map(([, file, content]) => [file, content]));
}

test("the public names, default levels and the checks at commit time stay as released", () => {
  const released = [
    "default-provider-region mandatory commit",
    "provider-urn-from-output mandatory commit",
    "provider-region-from-output mandatory",
    "time-provider-version mandatory commit",
    "resource-in-apply mandatory commit",
    "unchecked-source advisory commit",
    "explicit-provider-region advisory commit",
    "default-provider-target advisory commit",
    "no-default-providers disabled",
    "kubernetes-cluster-identifier advisory",
    "resource-name-from-output advisory commit",
    "provider-known-bad-version advisory commit",
    "time-rotation-needs-refresh advisory commit",
    "time-rotation-single-unit advisory",
    "leftover-import advisory commit",
    "beanstalk-instance-profile advisory",
  ];
  const today = policies.map(({ name, level, checkFiles }) => `${name} ${level}${checkFiles ? " commit" : ""}`);
  expect(today.filter((policy) => released.includes(policy))).toEqual(released);
});

test.each([
  ["policies", ".ts", ["index.ts", "list.ts"]],
  ["docs/policies", ".md", []],
  ["test/policies", ".test.ts", ["all-policies.test.ts"]],
])("%s has one file for each policy", (folder, suffix, others) => {
  const files = readdirSync(join(ROOT, folder)).filter((file) => file.endsWith(suffix) && !others.includes(file));
  expect(files.sort()).toEqual(names.map((name) => name + suffix).sort());
});

describe.each(names)("the page of %s", (name) => {
  const policy = policyNamed(name);
  const page = pageOf(name);
  const [wrong, right] = ["Wrong", "Right"].map((heading) => filesIn(section(page, heading)));

  test("opens with the policy's own metadata, and has the common outline", () => {
    const inPreview = policy.checkResource || policy.checkStack || policy.checkProgram;
    const places = [inPreview && "in a preview", policy.checkFiles && "in `safe-providers check`"].filter(Boolean);
    expect(page.split("\n\n").slice(0, 3)).toEqual([
      `# ${name}`,
      policy.description,
      `Default level: ${policy.level}. Runs ${places.join(" and ")}${places.length === 1 ? " only" : ""}.`,
    ]);
    expect(page.match(/(?<=^## ).*/gm)).toEqual(["Why", "Wrong", "Right", "The fix", "Options", "Limits"]);
    expect(wrong).not.toEqual(right);
  });

  test("names every option, with its default, and gives valid config", () => {
    const text = section(page, "Options");
    for (const [option, schema] of Object.entries(optionSchemas(policy))) {
      const defaults = Array.isArray(schema.default) ? schema.default : [];
      for (const word of [option, ...defaults]) expect(text).toContain(`\`${word}\``);
    }
    for (const [, json] of text.matchAll(/^```json\n(.*?)^```$/gms)) {
      const options = JSON.parse(json)[name];
      delete options.enforcementLevel;
      expect(checkOptions(policy, options)).toEqual([]);
    }
  });

  test("is linked from the page of error messages", () => {
    expect(read("docs/errors.md")).toContain(`(policies/${name}.md)`);
  });
});

// An example of an edit needs a commit before it, and its policy's own test has that.
test.each(policies.filter(({ checkFiles, needs }) => checkFiles && !needs.includes("history")).map(({ name }) => name))(
  "%s reports its page's wrong example and passes the right one",
  async (name) => {
    const { check } = harnessFor(name);
    expect((await check(filesIn(section(pageOf(name), "Wrong")))).findings).toHaveLength(1);
    expect((await check(filesIn(section(pageOf(name), "Right")))).findings).toEqual([]);
  },
);

test("docs/advisories.md is what `npm run generate` writes", () => {
  expect(read("docs/advisories.md")).toBe(renderAdvisories(ADVISORIES, ADVISORIES_OPTION));
});

test("every built-in advisory has a source", () => {
  expect(ADVISORIES.filter(({ source }) => !source?.startsWith("https://"))).toEqual([]);
});

test("the policies recognise each odd name that the page of error messages lists", () => {
  const rows = section(read("docs/errors.md"), "Odd text in a name or a value").match(/^\| `.*/gm)!;
  expect(rows.filter((row) => !holdsStringifiedOutput(row))).toEqual([]);
});

test("the links on every page lead somewhere", () => {
  const docs = readdirSync(join(ROOT, "docs"), { recursive: true }).map((file) => `docs/${file}`);
  const pages = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", ...docs.filter((file) => file.endsWith(".md"))];
  const targets = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\(([^)#:]+\.md)?(#[\w-]+)?\)/g)].map(
      ([, file, anchor = ""]) => (file ? join(dirname(page), file) : page) + anchor,
    ),
  );
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const exists = ([file, anchor]) =>
    existsSync(join(ROOT, file)) &&
    (!anchor ||
      read(file)
        .match(/(?<=^#+ ).*/gm)
        .map(anchorOf)
        .includes(anchor));
  expect([...new Set(targets)].filter((target) => !exists(target.split("#")))).toEqual([]);
});

test("the README lists every policy, with its level and whether the command runs it", () => {
  const rows = read("README.md").matchAll(/^\| \[`(.+?)`\]\(docs\/policies\/.+?\.md\) *\| (\w+) *\|.*\| (.+?) *\|$/gm);
  expect([...rows].map(([, name, level, where]) => [name, level, where.includes("check")]).sort()).toEqual(
    policies.map(({ name, level, checkFiles }) => [name, level, Boolean(checkFiles)]).sort(),
  );
});
