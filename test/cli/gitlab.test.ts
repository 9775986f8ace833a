import { join } from "node:path";
import { edit } from "../harness/repository";
import { writeTree } from "../harness/tree";
import { PREAMBLE, project, run, UNSAFE } from "./command";

async function report(cwd, env = {}) {
  const { status, stdout } = await run(cwd, ["check", "--format", "gitlab"], { env });
  return { status, entries: JSON.parse(stdout) };
}

test("an entry has GitLab's fields, with its path from the repository's root", async () => {
  const root = writeTree(project("infra/", `${UNSAFE}new aws.s3.Bucket("old", {}, { import: "old-1" });\n`));
  const entry = (name, severity, begin) => ({
    description: expect.stringContaining("Fix: "),
    check_name: name,
    fingerprint: expect.any(String),
    severity,
    location: { path: "infra/index.ts", lines: { begin } },
  });
  expect(await report(join(root, "infra"), { CI_PROJECT_DIR: root })).toEqual({
    status: 1,
    entries: [entry("resource-in-apply", "critical", 3), entry("leftover-import", "minor", 4)],
  });
});

test("copies of a finding have fingerprints of their own, which survive moved lines", async () => {
  const twice = UNSAFE + UNSAFE.slice(PREAMBLE.length);
  const root = writeTree(project("", twice));
  const fingerprints = async () => (await report(root)).entries.map(({ fingerprint }) => fingerprint);
  const before = await fingerprints();
  expect(new Set(before).size).toBe(2);
  edit(root, { "index.ts": `\n\n${twice}` });
  expect(await fingerprints()).toEqual(before);
});

test("a waived finding is left out, and an error leaves the report valid", async () => {
  const waived = UNSAFE.replace("logs.id", "// safe-providers-ignore resource-in-apply -- known\nlogs.id");
  const root = writeTree({ ...project("a/", waived), "b/Pulumi.yaml": "[" });
  expect(await report(root)).toEqual({ status: 2, entries: [] });
});
