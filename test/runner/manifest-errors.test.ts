import { checkJson, project } from "../cli/command";
import { writeTree } from "../harness/tree";
import { AWS } from "./support";

const PATHS = '"compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } }';
const ALIASED = {
  ...project("", `import { make } from "@lib/make";\n${AWS}vpc.id.apply(make);\n`),
  "lib/make.ts": 'import * as aws from "@pulumi/aws";\nexport const make = () => new aws.sqs.Queue("q");\n',
};

test.each([
  ["a whole tsconfig.json", { ...ALIASED, "tsconfig.json": `\uFEFF// why\r\n{ ${PATHS}, }` }, 1, []],
  ["one that is cut short", { ...ALIASED, "tsconfig.json": `{ ${PATHS}` }, 2, ["tsconfig.json"]],
  ["one that is no object", { ...ALIASED, "tsconfig.json": `[{ ${PATHS} }]` }, 2, ["tsconfig.json"]],
  ["one whose base is missing", { ...ALIASED, "tsconfig.json": '{ "extends": "./base" }' }, 2, ["tsconfig.json"]],
  ["one that no import needs", { ...project("", AWS), "tsconfig.json": "{ oops" }, 2, ["tsconfig.json"]],
  ["an empty one", { ...project("", AWS), "tsconfig.json": "" }, 0, []],
  ["a base that is not installed", { ...ALIASED, "tsconfig.json": '{ "extends": "./node_modules/a/b.json" }' }, 0, []],
  ["a broken one of other code", { "web/tsconfig.json": "{ oops", "web/app.ts": 'import "react";' }, 0, []],
  ["a C# project file", { "A.cs": "using Pulumi;", "app.csproj": "<Project" }, 2, ["app.csproj"]],
])("%s", async (_, files, status, broken) => {
  const { report, ...result } = await checkJson(writeTree(files));
  expect([result.status, report.errors.map(({ file }) => file)]).toEqual([status, broken]);
  expect(report.findings.map(({ policy }) => policy)).not.toContain("unchecked-source");
});
