import * as fs from "node:fs";
import { createProject } from "../harness/engine";
import { check, example, verdict } from "./support";

const FOUR = ["default-provider-region", "provider-urn-from-output", "resource-in-apply", "time-provider-version"];

/** `both`: what the pack and the command each find. `previewOnly`: what files cannot show. */
const TYPESCRIPT = [
  { name: "typescript/unsafe", both: FOUR, blocks: true },
  { name: "typescript/corrected", both: [] },
  { name: "incidents/lost-region", both: ["default-provider-region"], blocks: true },
  { name: "incidents/expired-rotation", both: ["time-provider-version"], blocks: true },
  { name: "incidents/attachments-in-apply", both: ["leftover-import", "resource-in-apply"], blocks: true },
  {
    name: "incidents/provider-panic",
    both: ["provider-known-bad-version"],
    previewOnly: ["beanstalk-instance-profile"],
  },
  // Its fault is in the environment: see proxy.test.ts.
  { name: "incidents/proxy", both: [] },
];

const OTHER_LANGUAGES = [
  ...["python", "go", "csharp"].map((language) => ({ name: `${language}/unsafe`, expected: FOUR })),
  // The Java example has no time resource.
  { name: "java/unsafe", expected: FOUR.filter((policy) => policy !== "time-provider-version") },
  ...["python", "go", "csharp", "java"].map((language) => ({ name: `${language}/corrected`, expected: [] })),
];

const rows = (list) => list.map(({ policy, level }) => `${policy} ${level}`).sort();
const names = (list) => list.map(({ policy }) => policy).sort();

test.each(TYPESCRIPT)("the pack and the command agree on $name", async ({ name, both, previewOnly = [], blocks }) => {
  const project = await createProject({ from: example(name) });
  const [preview, report] = await Promise.all([project.preview(), check(project.dir)]);

  expect(names(report.findings)).toEqual(both);
  expect(names(preview.violations)).toEqual([...both, ...previewOnly].sort());
  expect(rows(preview.violations.filter(({ policy }) => both.includes(policy)))).toEqual(rows(report.findings));
  expect([verdict(preview), report.code]).toEqual(blocks ? ["blocked", 1] : ["passed", 0]);

  // What the pack finds in source, it finds at the same place.
  for (const { policy, message } of preview.violations.filter(({ urn }) => urn.includes("pulumi:pulumi:Stack"))) {
    const { file, line } = report.findings.find((finding) => finding.policy === policy);
    expect(message).toContain(`${file}:${line}`);
  }
});

test.each(OTHER_LANGUAGES)("the command finds what is wrong in $name", async ({ name, expected }) => {
  const report = await check(example(name));
  expect(names(report.findings)).toEqual(expected);
  expect(report.code).toBe(expected.length > 0 ? 1 : 0);
});

test("every example is tested here", () => {
  const projects = fs
    .readdirSync(example("."), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name: group }) => fs.readdirSync(example(group)).map((name) => `${group}/${name}`));
  expect(projects.sort()).toEqual([...TYPESCRIPT, ...OTHER_LANGUAGES].map(({ name }) => name).sort());
});
