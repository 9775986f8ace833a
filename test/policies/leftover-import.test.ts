import { AWS, harnessFor } from "./support";

const { preview, check } = harnessFor("leftover-import");
const IMPORTED = `${AWS}new aws.s3.Bucket("logs", {}, {\n  import: "hunter2",\n});`;

test("in a preview, reports the option from the source that the program reaches", async () => {
  const violations = await preview({ files: { "index.ts": IMPORTED, "unused.ts": IMPORTED } });
  expect(violations).toMatchObject([
    {
      level: "advisory",
      name: "app-dev",
      message: expect.stringMatching(/^index.ts:3: aws.s3.Bucket "logs" has the import/),
    },
  ]);
  expect(violations[0].message).not.toContain("hunter2");
});

test.each([
  ["the option", { "index.ts": IMPORTED }, ["index.ts:3"]],
  [
    "a YAML program",
    {
      "Pulumi.yaml":
        "name: app\nruntime: yaml\nresources:\n  logs:\n    type: aws:s3:Bucket\n    options:\n      import: logs\n",
    },
    ["Pulumi.yaml:7"],
  ],
  ["other options", { "index.ts": `${AWS}new aws.s3.Bucket("logs", {}, { protect: true });` }, []],
  ["a tag called import", { "index.ts": `${AWS}new aws.s3.Bucket("logs", { tags: { import: "x" } });` }, []],
])("in files, %s", async (_, tree, places) => {
  expect((await check(tree)).places).toEqual(places);
});
