import fc from "fast-check";
import { join } from "node:path";
import { isSourceFile } from "../../src/knowledge/extensions";
import { readProject } from "../../src/project/project-file";
import { SourceAnalyser } from "../../src/source/analyser";
import { writeTree } from "../harness/tree";

const project = (runtime: string) => `name: p\nruntime: ${runtime}\n`;
const python = (folder: string, body: string) => ({
  [`${folder}/Pulumi.yaml`]: project("python"),
  [`${folder}/__main__.py`]: "import shared",
  [`${folder}/hooks.py`]: `import pulumi_aws as aws\ndef done(value): ${body}`,
});
const go = (folder: string, hooks: string) => ({
  [`${folder}/Pulumi.yaml`]: project("go"),
  [`${folder}/go.mod`]: `module app\nreplace lib => ../golib\nreplace hooks => ../${hooks}\n`,
  [`${folder}/main.go`]: `package main\nimport "lib"\nfunc main() { lib.Wire() }`,
});
const csharp = (folder: string, body: string) => ({
  [`${folder}/Pulumi.yaml`]: project("dotnet"),
  [`${folder}/app.csproj`]: `<Project><ItemGroup><Compile Include="../linked/Wire.cs" /></ItemGroup></Project>`,
  [`${folder}/Program.cs`]: `Wire.Up();\nclass Hooks { public static void Done() { ${body} } }`,
});

// In each language the shared code calls a hook, and which one that is depends on the program.
const FILES: Record<string, string> = {
  ".git/HEAD": "",
  "shared.py": "import hooks\nout.apply(hooks.done)",
  ...python("py-creates", `aws.s3.Bucket("b")`),
  ...python("py-logs", "print(value)"),
  "node/Pulumi.yaml": project("nodejs"),
  "node/index.ts": "",
  "node/tool.py": "import hooks\nout.apply(hooks.done)",
  "golib/go.mod": "module lib\n",
  "golib/lib.go": `package lib\nimport "hooks"\nfunc Wire() { out.ApplyT(hooks.Done) }`,
  "creating/hooks.go": `package hooks\nimport "github.com/pulumi/pulumi-aws/sdk/v7/go/aws/s3"\nfunc Done(v string) { s3.NewBucket(ctx, v, nil) }`,
  "logging/hooks.go": "package hooks\nfunc Done(v string) {}",
  ...go("go-creates", "creating"),
  ...go("go-logs", "logging"),
  "linked/Wire.cs": "class Wire { public static void Up() { o.Apply(v => Hooks.Done()); } }",
  ...csharp("cs-creates", `new Pulumi.Aws.S3.Bucket("b");`),
  ...csharp("cs-logs", ""),
};
const FOLDERS = ["py-creates", "py-logs", "node", "golib", "go-creates", "go-logs", "cs-creates", "cs-logs"];

test("neither order nor the set of other projects changes a project's facts", async () => {
  const root = writeTree(FILES);
  const factsOf = async (folder: string, analyser: SourceAnalyser) => {
    const facts = await analyser.analyse({
      project: `${folder}/Pulumi.yaml` in FILES ? readProject(join(root, folder, "Pulumi.yaml")) : undefined,
      files: Object.keys(FILES).flatMap((name) =>
        name.startsWith(`${folder}/`) && isSourceFile(name) ? join(root, name) : [],
      ),
    });
    const constructions = facts.constructions.map((made) => ({
      ...made,
      inheritsDefaultProvider: made.inheritsDefaultProvider?.("aws"),
    }));
    return { ...facts, constructions };
  };
  const alone = new Map();
  for (const folder of FOLDERS) alone.set(folder, await factsOf(folder, new SourceAnalyser()));
  expect(FOLDERS.filter((folder) => alone.get(folder).creatingApplies.length > 0)).toEqual([
    "py-creates",
    "go-creates",
    "cs-creates",
  ]);

  const isAsAlone = async (folders: string[]) => {
    const analyser = new SourceAnalyser();
    for (const folder of folders) expect(await factsOf(folder, analyser)).toEqual(alone.get(folder));
  };
  const examples: [string[]][] = [[["py-creates", "node"]], [["go-creates", "golib"]], [["cs-creates", "cs-logs"]]];
  await fc.assert(fc.asyncProperty(fc.shuffledSubarray(FOLDERS, { minLength: 2 }), isAsAlone), {
    numRuns: 25,
    examples,
  });
});
