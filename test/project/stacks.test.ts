import { stackConfigFrom } from "../../src/project/stack-config";
import { SourceAnalyser } from "../../src/source/analyser";
import { writeTree } from "../harness/tree";
import { load, loadUnit, projectFile } from "./load";

const REGION = "config:\n  aws:region: eu-west-1\n";

async function stackOf(project: string, stack: string) {
  const { files, problems } = await load({ "Pulumi.yaml": projectFile("nodejs", project), "Pulumi.dev.yaml": stack });
  expect(problems).toEqual([]);
  return files.stacks[0];
}

describe("a stack's config", () => {
  test.each([
    ["its own value", "", REGION, true],
    ["a secure value", "", "config:\n  aws:region:\n    secure: v1:abc", true],
    ["a legacy key", "", "config:\n  aws:config:region: x", true],
    ["an alias", "", "config:\n  app:a: &r x\n  aws:region: *r", true],
    ["a merge key", "", "base: &base\n  aws:region: x\nconfig:\n  <<: *base", true],
    ["a merged value that is overridden", "", "base: &b {aws:region: x}\nconfig:\n  aws:region: ''\n  <<: *b", false],
    ["the project's plain value", REGION, "", true],
    ["the project's `value`", "config:\n  aws:region: {value: x}", "config: {}", true],
    ["the project's `default`", "config:\n  aws:region: {default: x}", "config:", true],
    ["a declaration with no value", "config:\n  aws:region: {description: x}", "", false],
    ["a template's prompt", "template:\n  config:\n    aws:region: {default: x}", "", false],
    ["an empty value over the project's", REGION, 'config:\n  aws:region: ""', false],
    ["a null over the project's", REGION, "config:\n  aws:region:", false],
    ["a key without a namespace", "config:\n  region: x", "config:\n  region: x", false],
    ["a nested key", "", "config:\n  aws:\n    region: x", false],
    ["a value in a comment", "", "config:\n  # aws:region: x", false],
    ["an empty file", "", "", false],
  ])("given %s", async (_name, project, stack, has) => {
    expect((await stackOf(project, stack)).config.has("aws:region")).toBe(has);
  });

  test("gives keys without a namespace to the project", async () => {
    const { config } = await stackOf("config:\n  size: {default: 0}", "config:\n  flag: false");
    expect([config.has("app:size"), config.has("app:flag"), config.has("size")]).toEqual([true, true, false]);
  });

  const disable = (list: string) => `config:\n  pulumi:disable-default-providers: ${list}`;
  test.each([
    ["a list", "", disable("[aws]"), ["aws"]],
    ["a star", "", disable('["*"]'), ["aws", "aws-native"]],
    ["JSON in a string", "", disable(`'[" aws-native"]'`), ["aws-native"]],
    ["the project's list", disable("{value: [aws]}"), "", ["aws"]],
    ["a list over the project's", disable('["*"]'), disable("[aws-native]"), ["aws-native"]],
    ["an empty list over the project's", disable('["*"]'), disable("[]"), []],
    ["an encrypted list", "", disable("{secure: abc}"), ["aws", "aws-native"]],
    ["no list", "", disable("aws"), []],
  ])("disables default providers by %s", async (_name, project, stack, disabled) => {
    const { config } = await stackOf(project, stack);
    expect(["aws", "aws-native", "pulumi"].filter((name) => config.disablesDefaultProvider(name))).toEqual(disabled);
  });

  test.each([
    ["~/.kube/config", true],
    ['\'{"kind": "Config"}\'', false],
    ["|\n    kind: Config\n    clusters: []", false],
    ["{secure: abc}", false],
    ["''", false],
  ])("tells whether %j is a path", async (value, isPath) => {
    const { config } = await stackOf("", `config:\n  kubernetes:kubeconfig: ${value}`);
    expect(config.isPath("kubernetes:kubeconfig")).toBe(isPath);
  });

  test("comes from PULUMI_CONFIG too", () => {
    const config = stackConfigFrom({
      "aws:config:region": "x",
      "gcp:project": "",
      "pulumi:disable-default-providers": '["gcp"]',
    });
    expect(["aws:region", "gcp:project", "toString"].filter((key) => config.has(key))).toEqual(["aws:region"]);
    expect(["aws", "gcp"].filter((name) => config.disablesDefaultProvider(name))).toEqual(["gcp"]);
  });
});

describe("stack files", () => {
  test.each([
    ["environment:\n  - aws/dev", true],
    ["environment:\n  imports: [aws/dev]", true],
    ["environment:\n  values:\n    pulumiConfig: {aws:region: x}", true],
    ["environment: []", false],
    ["environment:\n  imports: []", false],
    ["environment:", false],
  ])("tell whether %j brings in ESC values", async (text, uses) => {
    expect((await stackOf("", text)).usesEnvironment).toBe(uses);
  });

  test.each([
    [`# note\nencryptionsalt: x\n\n${REGION}`, { line: 4, column: 1, length: 6 }],
    ["x:\n  config: 1\n'config' : {}", { line: 3, column: 1 }],
    ["{ a, config: {} }", { line: 1, column: 6 }],
    ["# note\nencryptionsalt: x", { line: 1, column: 1 }],
  ])("stand on their config key: %j", async (text, location) => {
    expect((await stackOf("", text)).location).toMatchObject(location);
  });

  const yaml = projectFile("go");
  test.each([
    ["dotted names", { "Pulumi.yaml": yaml, "Pulumi.eu.prod.yaml": "", "Pulumi.a_b-1.yaml": "" }, ["a_b-1", "eu.prod"]],
    [".yml", { "Pulumi.yml": yaml, "Pulumi.dev.yml": "" }, ["dev"]],
    [".json", { "Pulumi.json": '{"name": "a", "runtime": "go"}', "Pulumi.dev.json": '{"config": {}}' }, ["dev"]],
    [
      "stackConfigDir",
      { "Pulumi.yaml": `${yaml}stackConfigDir: s`, "s/Pulumi.a.yaml": "", "Pulumi.b.yaml": "" },
      ["a"],
    ],
    ["the older `config` folder", { "Pulumi.yaml": `${yaml}config: s`, "s/Pulumi.a.yaml": "" }, ["a"]],
    [
      "names like a sample's or like deployment settings', and a stack's content",
      { "Pulumi.yaml": yaml, "Pulumi.eu.example.yaml": "encryptionsalt: v1:a", "Pulumi.app.deploy.yaml": REGION },
      ["app.deploy", "eu.example"],
    ],
    ["a stackConfigDir that is not there yet", { "Pulumi.yaml": `${yaml}stackConfigDir: s` }, []],
    [
      "look-alikes",
      {
        "Pulumi.yaml": yaml,
        "Pulumi.dev.deploy.yaml": "[",
        "Pulumi.dev.yaml.bak": "[",
        "PulumiPolicy.yaml": "[",
        "Pulumi.folder.yaml/a": "[",
      },
      [],
    ],
  ])("are found with %s", async (_name, tree, names) => {
    const { files, problems, notes } = await load(tree);
    expect([files.stacks.map(({ name }) => name), problems, notes]).toEqual([names, [], []]);
  });

  test.each([
    ["Pulumi.dev.yml", "stack files that end in .yaml"],
    ["pulumi.dev.yaml", 'start with "Pulumi."'],
    ["Pulumi.dev copy.yaml", "a stack's name has"],
    ["Pulumi.dév.yaml", "a stack's name has"],
    ["Pulumi.dev.example.yaml", "named like a sample"],
    ["Pulumi.README.yaml", "named like a sample"],
  ])("that are passed over get a note: %s", async (name, why) => {
    const { files, notes, problems, place } = await load({ "Pulumi.yaml": yaml, [name]: "[" });
    expect([files.stacks, problems]).toEqual([[], []]);
    expect(notes.map((note) => [place(note.location), note.message])).toEqual([
      [`${name}:1`, expect.stringContaining(why)],
    ]);
  });

  test("that are broken hide nothing else", async () => {
    const { files, problems, pins } = await load({
      "Pulumi.yaml": projectFile("nodejs"),
      "Pulumi.a.yaml": `${REGION}  aws:region: again`,
      "Pulumi.b.yaml": REGION,
      "Pulumi.c.yaml": "\nconfig: text",
      "package.json": '{"dependencies": {"@pulumi/aws": "6.8.0"}}',
      "package-lock.json": "{\n<<<<<<< HEAD",
    });
    expect(problems).toEqual([
      "Pulumi.a.yaml:3: is not valid YAML: duplicated mapping key",
      "Pulumi.c.yaml:2: `config` must be a mapping",
      "package-lock.json:2: has a merge conflict marker. Resolve the conflict, and remove the markers",
    ]);
    expect([files.stacks.map(({ name }) => name), pins]).toEqual([["b"], ["aws 6.8.0 package.json:1"]]);
  });
});

describe("waivers in a stack file", () => {
  const WAIVER = "safe-providers-ignore default-provider-region -- why";
  test.each([
    ["above the key", `# ${WAIVER}\n\n# more\nconfig: {}`, [4]],
    ["above a document's start", `# ${WAIVER}\n---\nconfig: {}`, [3]],
    ["beside the key", `a: b\nconfig: # ${WAIVER}\n  a: b`, [2]],
    ["beside a value", `a: "# b" # ${WAIVER}\nb: c # ${WAIVER}\nconfig:`, [1, 2]],
    ["before a value", `a:\n  # ${WAIVER}\n  b\nconfig:`, [3]],
    ["after a block of text", `a: |\n  text\n# ${WAIVER}\nconfig: {}`, [4]],
    ["in a file without config", `# ${WAIVER}\nencryptionsalt: x`, [1]],
    ["alone in the file", `\n# ${WAIVER}\n`, [1]],
    ["in a string", `a: "x # ${WAIVER}"`, []],
    ["in a block of text", `a: |\n  # ${WAIVER}\nconfig: {}`, []],
  ])("%s", async (_name, text, lines) => {
    const { files } = await load({ "Pulumi.yaml": projectFile("go"), "Pulumi.dev.yaml": text });
    expect(files.source.waiverComments).toMatchObject(lines.map((targetLine) => ({ targetLine, text: WAIVER })));
  });
});

describe("a program's files", () => {
  const programIn = async (dir) =>
    (await loadUnit({ dir, projectFile: `${dir}/Pulumi.yaml`, sourceFiles: [] }, new SourceAnalyser())).files;

  test("gives the pack a program's source, stacks, waivers and versions, less what is broken", async () => {
    const root = writeTree({
      "Pulumi.yaml": projectFile("nodejs"),
      "index.ts": 'import * as aws from "@pulumi/aws";\nnew aws.s3.Bucket("b");',
      "Pulumi.a.yaml": "[",
      "Pulumi.b.yaml": "# safe-providers-ignore x -- y\nconfig: {}",
      "package.json": '{"dependencies": {"@pulumi/aws": "6.8.0"}}',
      "yarn.lock": "broken",
    });
    expect(await programIn(root)).toMatchObject({
      stacks: [{ name: "b" }],
      versions: [{ package: "aws", version: "6.8.0" }],
      source: { constructions: [{ name: "b" }], waiverComments: [{ targetLine: 2 }] },
    });
  });

  test.each([
    ["resources:\n  b: {type: aws:s3:Bucket}", ["b"]],
    ["[", []],
  ])("finds no unchecked source in the YAML program %j", async (text, names) => {
    const root = writeTree({ "Pulumi.yaml": projectFile("yaml"), "Main.yaml": text });
    const { source } = await programIn(root);
    expect([source.constructions.map(({ name }) => name), source.unchecked]).toEqual([names, []]);
  });
});
