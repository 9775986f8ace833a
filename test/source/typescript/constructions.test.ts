import { analyse } from "../../harness/source";

const HEAD = `import * as pulumi from "@pulumi/pulumi";
import * as aws from "@pulumi/aws";
import * as eks from "@pulumi/eks";
const role = new aws.iam.Role("role", {});
`;

const facts = (body: string) => analyse({ "index.ts": HEAD + body });
const provider = async (body: string) => (await facts(body)).constructions.find(({ kind }) => kind === "provider");
const last = async (body: string) => (await facts(body)).constructions.at(-1);

describe("where a name comes from", () => {
  test.each([
    ["a template", "new aws.Provider(`p-${role.id}`);"],
    ["a concatenation", `new aws.Provider("p-" + role.arn + "-x");`],
    ["a local variable", "const id = role.id, name = `p-${id}`; new aws.Provider(name);"],
    ["destructuring", "const { arn } = role; new aws.Provider(`p-${arn}`);"],
    ["toString", "new aws.Provider(role.id.toString());"],
    ["String", "new aws.Provider(String(role.id));"],
    ["join", `new aws.Provider(["p", role.id].join("-"));`],
    ["a change of case", "new aws.Provider(`p-${role.id}`.toLowerCase());"],
    ["a nested output", 'new aws.Provider(`p-${new eks.Cluster("c").eksCluster.name}`);'],
    ["an apply's result", "new aws.Provider(`p-${unknown.apply((x) => x)}`);"],
    ["interpolate", "new aws.Provider(`p-${pulumi.interpolate`${x}`}`);"],
    ["a secret", 'new aws.Provider(`p-${new pulumi.Config().requireSecret("k")}`);'],
    ["a stack reference", 'new aws.Provider(`p-${new pulumi.StackReference("s").getOutput("k")}`);'],
    ["an invoke's Output form", "new aws.Provider(`p-${aws.getRegionOutput().name}`);"],
    ["an annotation", "(id: pulumi.Output<string>) => new aws.Provider(`p-${id}`);"],
    ["an annotated resource", "(cluster: aws.eks.Cluster) => new aws.Provider(`p-${cluster.name}`);"],
    ["an inherited id", 'class Pet extends pulumi.CustomResource {} new aws.Provider(`p-${new Pet("p").id}`);'],
    ["a component's URN", 'class C extends pulumi.ComponentResource {} new aws.Provider(`p-${new C("c").urn}`);'],
    ["a loop over resources", "for (const each of [role]) new aws.Provider(`p-${each.id}`);"],
  ])("a stringified Output: %s", async (_, body) => {
    expect((await provider(body))?.nameFrom?.origin).toBe("stringified-output");
  });

  test.each([
    ["the value itself", "role.id.apply((id) => new aws.Provider(id));"],
    ["a local variable", "role.id.apply((id) => { const name = `p-${id.slice(1)}`; new aws.Provider(name); });"],
    ["destructuring", "pulumi.all([role.id]).apply(([id]) => new aws.Provider(`p-${id}`));"],
    ["an item", "role.tags.apply((all) => all.map((one) => new aws.Provider(one.id)));"],
    ["a named callback", "function make(id) { new aws.Provider(id); } role.id.apply(make);"],
    ["a helper's parameter", "const make = (id) => new aws.Provider(id); role.id.apply((id) => make(id));"],
  ])("an apply's value: %s", async (_, body) => {
    expect((await provider(body))?.nameFrom?.origin).toBe("apply-value");
  });

  test.each([
    ["a literal", `new aws.Provider("p");`],
    ["an id on plain data", 'const account = { id: "1" }; new aws.Provider(`p-${account.id}`);'],
    ["an id on something unknown", "accounts.map((account) => new aws.Provider(`p-${account.id}`));"],
    ["plain config", 'new aws.Provider(`p-${new pulumi.Config().require("k")}-${pulumi.getStack()}`);'],
    ["an awaited invoke", "const { name } = await aws.getRegion(); new aws.Provider(`p-${name}`);"],
    ["a component's id", 'class C extends pulumi.ComponentResource {} new aws.Provider(`p-${new C("c").id}`);'],
    ["an Input", "(id: pulumi.Input<string>) => new aws.Provider(`p-${id}`);"],
    ["a lookup's result type", "(vpc: aws.ec2.GetVpcResult) => new aws.Provider(`p-${vpc.id}`);"],
    ["a value that is only sometimes an Output", 'let id: any = role.id; id = "x"; new aws.Provider(`p-${id}`);'],
    ["a resource's logical name", "new aws.Provider(`p-${(role as any).__name}`);"],
    [
      "a stack reference's plain value",
      'new aws.Provider(`p-${await new pulumi.StackReference("s").getOutputValue("k")}`);',
    ],
    [
      "a required plain value",
      'new aws.Provider(`p-${await new pulumi.StackReference("s").requireOutputValue("k")}`);',
    ],
    ["a fixed name inside an apply", `role.id.apply((region) => new aws.Provider("p", { region }));`],
    ["an index inside an apply", "role.tags.apply((all) => all.map((_, i) => new aws.Provider(`p-${i}`)));"],
    [
      "a helper's other argument",
      `const make = (args) => new aws.Provider(args.name); role.id.apply((id) => make({ name: "p", id }));`,
    ],
  ])("neither: %s", async (_, body) => {
    expect(await provider(body)).toMatchObject({ nameFrom: undefined });
  });
});

describe("a construction's class", () => {
  test.each([
    [
      `new aws.s3.Bucket("b")`,
      { kind: "resource", package: "aws", className: "Bucket", label: "aws.s3.Bucket", name: "b" },
    ],
    [`new aws.Provider("p")`, { kind: "provider", package: "aws" }],
    [`new aws.iam.OpenIdConnectProvider("p", {})`, { kind: "resource" }],
    [`aws.s3.Bucket.get("b", "id")`, { kind: "read", className: "Bucket" }],
    [`class Site extends pulumi.ComponentResource {} new Site("s")`, { kind: "component", className: "Site" }],
  ])("%s", async (body, expected) => expect(await last(body)).toMatchObject(expected));
});

describe("inputs", () => {
  test.each([
    [`new aws.Provider("p")`, [], true],
    [`new aws.Provider("p", { profile, "region": r })`, ["profile", "region"], true],
    [`new aws.Provider("p", { region: undefined })`, [], true],
    [`const args = { profile }; new aws.Provider("p", args)`, ["profile"], true],
    [`const base = { region }; new aws.Provider("p", { ...base })`, ["region"], true],
    [`const args = { profile }; args.region = r; new aws.Provider("p", args)`, ["profile"], false],
    [`const args = { profile }; Object.assign(args, more); new aws.Provider("p", args)`, ["profile"], false],
    [`const make = () => { const a = {}; a.region = r; return a; }; new aws.Provider("p", make())`, [], false],
    [`const make = () => ({ profile }); new aws.Provider("p", make())`, ["profile"], true],
    [`new aws.Provider("p", { ...unknown })`, [], false],
    [`new aws.Provider("p", { [key]: 1 })`, [], false],
    [`new aws.Provider("p", unknown())`, [], false],
  ])("%s", async (body, given, complete) => expect((await last(body))?.inputs).toEqual({ given, complete }));
});

describe("the default provider is surely used", () => {
  test.each([
    [`new aws.s3.Bucket("b")`, true],
    [`new aws.s3.Bucket("b", {}, { protect: true })`, true],
    [`new aws.s3.Bucket("b", {}, { provider })`, false],
    [`new aws.s3.Bucket("b", {}, { parent: this })`, false],
    [`(opts) => new aws.s3.Bucket("b", {}, opts)`, false],
    [`(opts = {}) => new aws.s3.Bucket("b", {}, opts)`, false],
    [`new aws.s3.Bucket("b", {}, { ...opts })`, false],
    [`new aws.s3.Bucket(...args)`, false],
  ])("%s: %s", async (body, expected) => expect((await last(body))?.usesDefaultProvider).toBe(expected));

  test("not under a stack-wide transform", async () => {
    const { constructions } = await analyse({
      "Pulumi.yaml": "name: p\nruntime: nodejs",
      "index.ts": `${HEAD}pulumi.runtime.registerResourceTransform(addProvider);`,
    });
    expect(constructions).toMatchObject([{ usesDefaultProvider: false, reachable: true }]);
  });
});

test("an import option is located, and an input named import is not one", async () => {
  const { constructions } = await facts(
    `new aws.s3.Bucket("a", { import: 1 });\nnew aws.s3.Bucket("b", {}, {\n  import: "b" });`,
  );
  expect(constructions.map(({ importOption }) => importOption)).toMatchObject([
    undefined,
    undefined,
    { line: 7, column: 3, length: 6, statementLine: 6 },
  ]);
});

describe("what the callback's value decides", () => {
  test.each([
    ["inputs", `role.id.apply((id) => new aws.s3.Bucket("b", { id }))`],
    ["inputs", `role.id.apply((id) => { for (const n of ["a"]) if (flag) new aws.s3.Bucket(n, { id }); })`],
    ["name", "role.id.apply((id) => new aws.s3.Bucket(`b-${id}`))"],
    ["existence", `role.id.apply((id) => { if (id) new aws.s3.Bucket("b"); })`],
    ["existence", `role.id.apply((id) => { if (!id) return; new aws.s3.Bucket("b"); })`],
    ["existence", `role.id.apply((id) => id && new aws.s3.Bucket("b"))`],
    ["count", `role.tags.apply((ids) => { for (const id of ids) new aws.s3.Bucket(id); })`],
    ["count", `role.tags.apply((ids) => ids.map((id) => new aws.s3.Bucket(id)))`],
    ["count", `role.tags.apply((n) => { for (let i = 0; i < n; i++) new aws.s3.Bucket("b" + i); })`],
  ])("%s: %s", async (decides, body) => expect((await facts(body)).creatingApplies).toMatchObject([{ decides }]));
});
