import { writeTree } from "../harness/tree";
import { checkJson, places, project, UNSAFE } from "../cli/command";

test("a project that is large enough for two threads gets every finding, and no warning", async () => {
  const padding = `// ${"padding ".repeat(1000)}\n`;
  const names = Array.from({ length: 220 }, (_, n) => `part${String(n).padStart(3, "0")}.ts`);
  const files = Object.fromEntries(names.map((name, n) => [name, "\n".repeat(n) + UNSAFE + padding]));
  const deep = `${UNSAFE}${"[".repeat(2000)}${"]".repeat(2000)}`;
  const { report, stderr } = await checkJson(writeTree({ ...project("", ""), "deep.ts": deep, ...files }), [], {
    nodeFlags: [],
  });
  expect(stderr).toBe("");
  expect(places(report.findings)).toEqual([
    "unchecked-source deep.ts:1",
    ...names.map((name, n) => `resource-in-apply ${name}:${n + 3}`),
  ]);
});
