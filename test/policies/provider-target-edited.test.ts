import { commit, edit, git, repository } from "../harness/repository";
import { writeTree } from "../harness/tree";
import { check } from "../runner/support";

const NAME = "provider-target-edited";
const config = (...lines: string[]) =>
  lines.length > 0 ? `config:\n${lines.map((line) => `  ${line}\n`).join("")}` : "";
const PROJECT = "name: app\nruntime: yaml\n";
const [EAST, WEST] = ["aws:region: us-east-1", "aws:region: us-west-2"];
const ALLOWED = "safe-providers:allowMove: us-east-1 -> us-west-2";
const ACCOUNT = 'aws:allowedAccountIds: ["011111111111"]';
const role = (account: string, name: string) => `aws:assumeRole: { roleArn: "arn:aws:iam::${account}:role/${name}" }`;
const stack = (...lines: string[]) => ({ "Pulumi.prod.yaml": config(...lines) });
const shared = (...lines: string[]) => ({ "Pulumi.yaml": PROJECT + config(...lines) });
const run = (root: string, more = {}) => check(root, { only: [NAME], ...more });

/** Each case is a name, the files before and after, the places of its findings, and words that the run must say. */
const CASES = [
  [
    "another region",
    stack(EAST),
    stack("a: b", WEST),
    ["Pulumi.prod.yaml:3"],
    '"aws/default: us-east-1 -> us-west-2" --stack prod',
  ],
  ["a pin removed", stack(EAST), stack("a: b"), ["Pulumi.prod.yaml:1"], "it was us-east-1"],
  ["a first pin", stack("a: b"), stack(EAST), [], ""],
  ["another key", stack(EAST), stack(EAST, "a: b"), [], ""],
  ["another spelling", stack(EAST), stack('aws:config:region: "us-east-1"'), [], ""],
  ["a new stack", { ...shared(EAST), ...stack() }, { "Pulumi.new.yaml": config(WEST) }, [], ""],
  ["a pin lifted into the project", stack(EAST), { ...stack(), ...shared("aws:region: { value: us-east-1 }") }, [], ""],
  ["the project's value", { ...shared(EAST), ...stack() }, shared(WEST), ["Pulumi.yaml:4"], 'In stack "prod"'],
  ["the project's value, overridden", { ...shared(EAST), ...stack(EAST) }, shared(WEST), [], ""],
  ["the project's value, with no stack file", shared(EAST), shared(WEST), ["Pulumi.yaml:4"], "project's config"],
  ["an override removed", { ...shared(WEST), ...stack(EAST) }, stack(), ["Pulumi.yaml:4"], "us-east-1 -> us-west-2"],
  ["an allowed move", stack(EAST), stack(WEST, ALLOWED), [], ""],
  ["another move than is allowed", stack(EAST), stack("aws:region: eu-west-1", ALLOWED), ["Pulumi.prod.yaml:2"], "eu-"],
  [
    "two moves",
    stack(EAST, "gcp:project: a"),
    stack(WEST, "gcp:project: b"),
    ["Pulumi.prod.yaml:2", "Pulumi.prod.yaml:3"],
    "us-west-2, gcp/default: a -> b",
  ],
  ["a GCP project", stack("gcp:project: a"), stack("gcp:project: b"), ["Pulumi.prod.yaml:2"], "a -> b"],
  ["a context", stack("kubernetes:context: a"), stack("kubernetes:context: b"), ["Pulumi.prod.yaml:2"], "a -> b"],
  ["a profile", stack("aws:profile: a"), stack("aws:profile: b"), ["Pulumi.prod.yaml:2"], "aws:profile has changed"],
  ["a profile of a pinned account", stack("aws:profile: a", ACCOUNT), stack("aws:profile: b", ACCOUNT), [], ""],
  ["an account unpinned", stack("aws:profile: a", ACCOUNT), stack("aws:profile: a"), ["Pulumi.prod.yaml:1"], "011111"],
  ["a role in the same account", stack(role("11", "a")), stack(role("11", "b")), [], ""],
  ["a role in another", stack(role("11", "a")), stack(role("22", "a")), ["Pulumi.prod.yaml:2"], "11 -> 22"],
  ["a secure value", stack("aws:region: { secure: HUSH1 }"), stack("aws:region: { secure: HUSH2 }"), [], "is secure"],
  ["a value made secure", stack("aws:region: HUSH"), stack("aws:region: { secure: HUSH2 }"), [], "is secure"],
  ["a secure pin removed", stack("aws:region: { secure: HUSH }"), stack(), ["Pulumi.prod.yaml:1"], "no longer set"],
  ["a pin handed to ESC", stack(EAST), { "Pulumi.prod.yaml": "environment: [aws/prod]\n" }, [], "ESC may set it"],
  ["a file that was broken", { "Pulumi.prod.yaml": "config: [" }, stack(EAST), [], "could not read a file in the last"],
] as const;

describe("against the last commit", () => {
  const under = (index: number, files: object) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${index}/${name}`, text]));
  const root = repository(Object.assign({}, ...CASES.map(([, before], at) => under(at, { ...shared(), ...before }))));

  test.each(CASES.map((each, index) => [...each, index] as const))("%s", async (_, __, after, places, words, index) => {
    edit(root, under(index, after));
    const { at, said } = await run(`${root}/${index}`);
    expect(at).toEqual(places);
    expect(said).toEqual(words ? expect.stringContaining(words) : "");
    expect(said).not.toContain("HUSH");
  });
});

test("a committed edit is found only by --since, also in a folder that has moved", async () => {
  const root = repository({ "a/Pulumi.yaml": PROJECT, "a/Pulumi.prod.yaml": config(EAST) });
  git(root, "checkout", "-b", "work");
  git(root, "mv", "a", "b");
  commit(root, { "b/Pulumi.prod.yaml": config(WEST) });
  expect((await run(root)).at).toEqual([]);
  expect((await run(root, { since: "main" })).findings).toMatchObject([
    { stack: "prod", projects: ["app"], message: expect.stringContaining("since the merge base with main") },
  ]);
});

test("no baseline records it, and allowLocalWaivers: false sets allowMove aside", async () => {
  const root = repository({ ...shared(), ...stack(EAST) });
  edit(root, stack(WEST));
  expect((await run(root, { update: {} })).at).toHaveLength(1);
  edit(root, stack(WEST, ALLOWED));
  expect(await run(root)).toMatchObject({ at: [], waived: [{ waiver: { kind: "stack config" } }] });
  const { at, said } = await run(root, { config: { [NAME]: { allowLocalWaivers: false } } });
  expect([at.length, said]).toEqual([1, expect.stringContaining("does not count")]);
});

test("says that there is no repository only if it is asked for, and nothing before a first commit", async () => {
  const root = writeTree({ "a/Pulumi.yaml": PROJECT, "b/Pulumi.yaml": PROJECT });
  expect((await run(root, { only: undefined })).said).not.toContain("git");
  expect((await run(root, { only: [NAME] })).notes).toEqual([
    { message: expect.stringContaining("not in a git repository") },
  ]);
  git(root, "init");
  expect((await run(root)).said).toBe("");
});
