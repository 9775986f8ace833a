import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runPin } from "../../src/runner/fleet/pin";
import { arn, fleet, inRegion, on, SECRET } from "../harness/fleet";

const EAST = [inRegion("us-east-1", 1, "012345678901")];
const PINNED = "config:\n  aws:region: us-east-1\n";

const pin = ({ request }, more = {}) => runPin({ ...request, accounts: false, write: true, ...more });
const left = ({ files }) => files.flatMap((file) => file.left);

test("only --write changes a file, which keeps its mode, and a second run has nothing to do", async () => {
  const all = fleet(
    { "a/dev": EAST, "a/bare": [on("gcp", { project: "shop" })] },
    { "a/Pulumi.dev.yaml": "config:\n" },
  );
  chmodSync(join(all.root, "a/Pulumi.dev.yaml"), 0o660);
  expect((await pin(all, { write: false })).files).toHaveLength(2);
  expect(readdirSync(join(all.root, "a"))).toEqual(["Pulumi.dev.yaml", "Pulumi.yaml"]);
  expect(all.read("a/Pulumi.dev.yaml")).toBe("config:\n");

  await pin(all);
  expect(all.read("a/Pulumi.dev.yaml")).toBe(PINNED);
  expect(all.read("a/Pulumi.bare.yaml")).toBe("config:\n  gcp:project: shop\n");
  expect(statSync(join(all.root, "a/Pulumi.dev.yaml")).mode & 0o777).toBe(0o660);
  expect(await pin(all)).toMatchObject({ files: [], errors: [] });
});

test("--accounts pins the account of a stack that has its region, and keeps a list that is there", async () => {
  const listed = `${PINNED}  aws:allowedAccountIds: ["1", "012345678901"]\n`;
  const all = fleet({ "a/dev": EAST, "a/two": EAST }, { "a/Pulumi.dev.yaml": PINNED, "a/Pulumi.two.yaml": listed });
  expect(left(await pin(all, { accounts: true }))).toEqual([]);
  expect(all.read("a/Pulumi.dev.yaml")).toBe(
    'config:\n  aws:allowedAccountIds: ["012345678901"]\n  aws:region: us-east-1\n',
  );
  expect(all.read("a/Pulumi.two.yaml")).toBe(listed);
});

test("the file goes where the project keeps them, in the project's format", async () => {
  const project = JSON.stringify({ name: "a", runtime: "go", stackConfigDir: "stacks" });
  const all = fleet({ "a/dev": EAST }, { "a/Pulumi.json": project });
  await pin(all);
  expect(JSON.parse(all.read("a/stacks/Pulumi.dev.json"))).toEqual({ config: { "aws:region": "us-east-1" } });
});

test.each([
  ["another value", EAST, "config:\n  aws:region: eu-west-1\n", "the files say eu-west-1, but state says us-east-1"],
  ["an empty value", EAST, 'config:\n  aws:region: ""\n', "already has the key aws:region"],
  ["a dropped profile", [on("aws", { region: "us-east-1", profile: "prod" })], PINNED, "use --accounts"],
  ["an environment", EAST, "environment:\n  - aws/prod\n", "ESC"],
  ["no sign of the region", [on("aws", {})], "", "state does not show the region"],
  [
    "resources that disagree",
    [on("aws", {}, 2, [arn("us-east-1"), arn("eu-west-1")])],
    "",
    "state does not show the region",
  ],
  [
    "providers that disagree",
    [...EAST, on("aws", { region: "eu-west-1" }, 1, {}, "default_6_1_0")],
    "",
    "more than one region",
  ],
  ["a secret", [on("aws", { region: SECRET }, 1, arn("us-east-1"))], "", "is a secret"],
  [
    "a secret that aws 7 copied",
    [on("aws", { version: "7.1.0", region: SECRET }, 1, { inputs: { region: "us-east-1" } })],
    "",
    "is a secret",
  ],
  ["a region that is none", [on("aws", { region: "x\nenvironment: [evil]" })], "", "has unexpected characters"],
])("a stack with %s is left alone", async (_, state, content, cause) => {
  const all = fleet({ "a/dev": state }, { "a/Pulumi.dev.yaml": content });
  expect(left(await pin(all))).toEqual([expect.stringContaining(cause)]);
  expect(all.read("a/Pulumi.dev.yaml")).toBe(content);
});

test("stacks that share a file are pinned only if they are in one place, even when one is named", async () => {
  const west = [inRegion("us-west-2")];
  const all = fleet(
    {
      "acme/a/dev": EAST,
      "alice/a/dev": west,
      "acme/a/one": EAST,
      "acme/a/link": west,
      "acme/a/both": EAST,
      "acme/a/same": EAST,
    },
    { "a/Pulumi.dev.yaml": "", "a/Pulumi.one.yaml": "", "a/Pulumi.both.yaml": "" },
  );
  symlinkSync("Pulumi.one.yaml", join(all.root, "a/Pulumi.link.yaml"));
  symlinkSync("Pulumi.both.yaml", join(all.root, "a/Pulumi.same.yaml"));
  for (const stack of ["acme/dev", "one"])
    expect(left(await pin(all, { stack }))).toEqual([expect.stringContaining("share this file")]);
  await pin(all);
  expect(["dev", "one", "both"].map((name) => all.read(`a/Pulumi.${name}.yaml`))).toEqual(["", "", PINNED]);
  expect(lstatSync(join(all.root, "a/Pulumi.same.yaml")).isSymbolicLink()).toBe(true);
});

test("a read-only file is an error that names the stack, and the others are still pinned", async () => {
  const all = fleet({ "a/dev": EAST, "a/prod": EAST }, { "a/Pulumi.dev.yaml": "", "a/Pulumi.prod.yaml": "" });
  chmodSync(join(all.root, "a/Pulumi.prod.yaml"), 0o444);
  const { errors } = await pin(all);
  expect(errors).toMatchObject([{ project: "a", stack: "prod", message: expect.stringContaining("it is read-only") }]);
  expect([all.read("a/Pulumi.dev.yaml"), all.read("a/Pulumi.prod.yaml")]).toEqual([PINNED, ""]);
  expect(readdirSync(join(all.root, "a"))).toHaveLength(3);
});

test("a move that allowMove permits is nothing to settle", async () => {
  const content = "config:\n  aws:region: eu-west-1\n  safe-providers:allowMove: us-east-1 -> eu-west-1\n";
  expect(await pin(fleet({ "a/dev": EAST }, { "a/Pulumi.dev.yaml": content }))).toMatchObject({
    files: [],
    errors: [],
  });
});
