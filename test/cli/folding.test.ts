import { writeTree } from "../harness/tree";
import { checkJson, PREAMBLE, project, run, UNSAFE } from "./command";

const applying = (className: string, names: string[]) =>
  names.map((name) => `logs.id.apply((id) => new aws.${className}("${name}", { id }));\n`).join("");

test("the text report shows a repeated pattern once, with all its places", async () => {
  const program = PREAMBLE + applying("sqs.Queue", ["x"]) + applying("sns.Topic", ["a", "b", "a", "\\u001b"]);
  const root = writeTree(project("", program));
  const { stdout } = await run(root, ["check"]);
  expect(stdout.match(/^index.ts:.*/gm)).toEqual([
    "index.ts:4:9: mandatory resource-in-apply",
    "index.ts:3:9: mandatory resource-in-apply",
  ]);
  expect(stdout).toMatch(
    / {2}The same in 3 more places:\n {4}index.ts:5:9: "b"\n {4}index.ts:6:9\n {4}index.ts:7:9: "\\+u001b"\n/,
  );
  expect(stdout).toContain("5 findings (5 mandatory");
  expect((await checkJson(root)).report.findings).toHaveLength(5);
});

test("a run with no project says what it could not check", async () => {
  const { stdout } = await run(writeTree({ "index.ts": UNSAFE }), ["check"]);
  expect(stdout).toContain("The paths hold no Pulumi.yaml, so no stack was checked");
  expect((await run(writeTree(project("", UNSAFE)), ["check"])).stdout).not.toContain("note:");
});
