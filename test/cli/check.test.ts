import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../harness/repository";
import { writeTree } from "../harness/tree";
import { checkJson, places, PREAMBLE, project, ROOT, run, UNSAFE } from "./command";

const BASELINE = "safe-providers-baseline.json";
const WAIVER = "// safe-providers-ignore resource-in-apply -- known only after creation\n";

describe("exit codes", () => {
  test("0 for a clean project", async () => {
    const root = repository(project("", PREAMBLE));
    const stdout =
      "Config: none, so the default levels apply. Baselines: none.\n" +
      "Checked 1 project, 1 stack and 1 source file: no findings.\n";
    expect(await run(root, ["check"])).toEqual({ status: 0, stdout, stderr: "" });
  });

  test("0 for an advisory finding, which is still shown", async () => {
    const root = writeTree(project("", `${PREAMBLE}new aws.Provider("east", {});\n`));
    const { status, stdout } = await run(root, ["check"]);
    expect(status).toBe(0);
    expect(stdout).toContain("advisory explicit-provider-region");
  });

  test("1 for a mandatory finding", async () => {
    expect((await run(writeTree(project("", UNSAFE)), ["check"])).status).toBe(1);
  });

  test("2 wins over 1, and the other projects are still reported", async () => {
    const root = writeTree({ "a/Pulumi.yaml": "name: a\nruntime: [nodejs\n", ...project("b/", UNSAFE) });
    const { status, stderr, report } = await checkJson(root, ["a", "b", "gone"]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^error: a\/Pulumi\.yaml:\d+: .+\nerror: gone: no such file or folder\n$/);
    expect(places(report.findings)).toEqual(["resource-in-apply b/index.ts:3"]);
    expect((await run(root, ["check"])).stdout).toMatch(/The check is incomplete: 1 error\.\n$/);
  });
});

describe("nothing to check does not look like a pass", () => {
  test.each([
    ["an empty folder", {}, "no Pulumi project and no source file"],
    ["every policy off", { ...project("", UNSAFE), "safe-providers.json": '{"all":"disabled"}' }, "disables every"],
  ])("%s", async (_, files, why) => {
    const root = writeTree(files);
    expect(await run(root, ["check"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\nNothing was checked\.\n$/),
    });
    expect((await checkJson(root)).report.notes).toContainEqual({ message: expect.stringContaining(why) });
  });
});

describe("paths", () => {
  const root = writeTree({ ...project("b/", UNSAFE), ...project("a/", UNSAFE), "a/other.ts": "export {};\n" });

  test("a file stands for its project, and may be absolute", async () => {
    expect(places((await checkJson(root, [join(root, "a/other.ts")])).report.findings)).toEqual([
      "resource-in-apply a/index.ts:3",
    ]);
  });

  test("their order and overlap change nothing", async () => {
    expect((await checkJson(root, ["b", "a/index.ts", ".", "a"])).stdout).toBe((await checkJson(root)).stdout);
  });

  test("are reported from the working folder", async () => {
    expect((await checkJson(join(root, "a"), ["../b"])).report.findings[0].file).toBe("../b/index.ts");
  });
});

describe("config", () => {
  const advisory = '{ "resource-in-apply": "advisory" }';

  test("the nearest one at or above the working folder counts, and --config wins", async () => {
    const files = { "safe-providers.json": "broken", "a/safe-providers.json": advisory, "strict.json": "{}" };
    const cwd = join(writeTree({ ...files, ...project("a/b/", UNSAFE) }), "a/b");
    expect(await checkJson(cwd)).toMatchObject({ status: 0, report: { findings: [{ level: "advisory" }] } });
    expect((await checkJson(cwd, ["--config", "../../strict.json"])).status).toBe(1);
  });

  test("a bad one checks nothing, writes no baseline, and leaves the JSON valid", async () => {
    const root = writeTree({ ...project("", UNSAFE), "safe-providers.json": '{ "resource-in-aply": "advisory" }' });
    const { status, stderr, report } = await checkJson(root, ["--update-baseline"]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^error: safe-providers\.json:1: .*Did you mean "resource-in-apply"\?\n$/);
    expect(report.notes).toEqual([{ message: expect.stringContaining("Nothing was checked") }]);
    expect(existsSync(join(root, BASELINE))).toBe(false);
  });
});

function exempting(...exemptions: object[]) {
  const entries = exemptions.map((exemption) => ({ reason: "legacy", ...exemption }));
  return { "safe-providers.json": JSON.stringify({ "resource-in-apply": { exemptions: entries } }) };
}

describe("waivers", () => {
  test("are counted with the nearest expiry", async () => {
    const root = repository({
      ...project("a/", UNSAFE),
      ...project("b/", UNSAFE),
      ...project("c/", UNSAFE.replace("logs.id", `${WAIVER}logs.id`)),
      ...exempting({ project: "a", expires: "2999-12-31" }, { project: "b", file: "index.ts", expires: "2998-01-01" }),
    });
    expect(await run(root, ["check"])).toEqual({
      status: 0,
      stdout:
        "Config: safe-providers.json. Baselines: none.\n" +
        "3 findings waived (2 by exemption, 1 by comment). The nearest expiry is 2998-01-01.\n" +
        "Checked 3 projects, 3 stacks and 3 source files: no findings.\n",
      stderr: "",
    });
    expect((await checkJson(root)).report.waived.map(({ waiver }) => waiver)).toEqual([
      { kind: "exemption", reason: "legacy", expires: "2999-12-31" },
      { kind: "exemption", reason: "legacy", expires: "2998-01-01" },
      { kind: "comment", reason: "known only after creation" },
    ]);
  });

  test.each([
    ["an expired exemption", { project: "shop", expires: "2020-01-01" }, "Its exemption expired on 2020-01-01"],
    ["an exemption by URN", { urn: "*" }, "note: Files show no URNs"],
  ])("%s waives nothing, and the output says why", async (_, exemption, why) => {
    const root = writeTree({ ...project("", UNSAFE), ...exempting(exemption) });
    expect(await run(root, ["check"])).toMatchObject({ status: 1, stdout: expect.stringContaining(why) });
  });

  test("a comment that matches nothing gets a note", async () => {
    const { notes } = (await checkJson(repository(project("", WAIVER + PREAMBLE)))).report;
    expect(notes).toMatchObject([{ file: "index.ts", line: 1, message: expect.stringContaining("matches no") }]);
  });
});

describe("code that two projects share", () => {
  const program = 'import "../shared/policy";\n';
  const files = {
    ...project("a/", program),
    ...project("b/", program),
    "shared/policy.ts": UNSAFE,
  };
  const finding = ["resource-in-apply shared/policy.ts:3"];

  test.each([
    ["is reported once", [], finding, []],
    ["stays reported while one project does not waive it", [{ project: "a" }], finding, []],
    ["is waived, once, when both do", [{ project: "a" }, { project: "b" }], [], finding],
  ])("%s", async (_, exemptions, findings, waived) => {
    const root = writeTree({ ...files, ...exempting(...exemptions) });
    for (const paths of [["a", "b"], ["."]]) {
      const { report } = await checkJson(root, paths);
      expect([places(report.findings), places(report.waived)]).toEqual([findings, waived]);
    }
  });

  test("passes after --update-baseline, whichever paths are checked then", async () => {
    const root = repository(files);
    expect((await run(root, ["check", "--update-baseline"])).status).toBe(0);
    for (const path of [".", "a", "shared", "shared/policy.ts"]) {
      const notes = path === "shared" ? [{ message: expect.stringContaining("no Pulumi.yaml") }] : [];
      expect((await checkJson(root, [path])).report).toMatchObject({ findings: [], waived: [{}], notes });
    }
  });
});

describe("--update-baseline", () => {
  test("admits today's findings, also when they move, but no copy of them", async () => {
    const root = writeTree(project("", UNSAFE));
    const update = await run(root, ["check", "--update-baseline"]);
    expect(update).toMatchObject({ status: 0, stdout: expect.stringContaining(`Updated ${BASELINE}`) });

    writeFileSync(join(root, "index.ts"), `\n\n${UNSAFE}`);
    expect(await checkJson(root)).toMatchObject({ status: 0, report: { waived: [{ waiver: { kind: "baseline" } }] } });

    writeFileSync(join(root, "index.ts"), UNSAFE + UNSAFE.replace(PREAMBLE, ""));
    expect(places((await checkJson(root)).report.findings)).toEqual(["resource-in-apply index.ts:4"]);

    writeFileSync(join(root, "index.ts"), PREAMBLE);
    expect((await run(root, ["check"])).stdout).toContain("no longer matches anything");
  });

  test("writes no file for a clean project", async () => {
    const root = writeTree(project("", PREAMBLE));
    expect((await run(root, ["check", "--update-baseline"])).status).toBe(0);
    expect(existsSync(join(root, BASELINE))).toBe(false);
  });

  test.each(["<<<<<<< HEAD\n", '{ "version": 99, "entries": [] }'])("never overwrites %j", async (content) => {
    const root = writeTree({ ...project("", UNSAFE), [BASELINE]: content });
    const { status, stderr, report } = await checkJson(root, ["--update-baseline"]);
    expect([status, report.findings.length]).toEqual([2, 1]);
    expect(stderr).toContain(`error: ${BASELINE}`);
    expect(readFileSync(join(root, BASELINE), "utf8")).toBe(content);
  });
});

test("an internal error in one policy names it and exits 2, and the others still report", async () => {
  const preload = `const { policies } = require(${JSON.stringify(join(ROOT, "dist/policies"))});
    policies.unshift({ ...policies[0], name: "faulty", checkFiles() { throw new TypeError("no such key"); } });`;
  const root = writeTree({ ...project("shop/", UNSAFE), "faulty.js": preload });
  const { status, stderr, report } = await checkJson(root, ["shop"], { nodeFlags: ["-r", "./faulty.js"] });
  expect(status).toBe(2);
  expect(stderr).toBe(
    "error: shop: not fully checked, because of an internal error in the policy faulty: no such key\n",
  );
  expect(places(report.findings)).toEqual(["resource-in-apply shop/index.ts:3"]);
});

describe("choosing what is reported", () => {
  const root = writeTree({
    ...project("a/", `${UNSAFE}new aws.Provider("east");\n`),
    ...project("b/", `${PREAMBLE}new aws.Provider("west");\n`),
    "b/Pulumi.prod.yaml": "environment:\n  - aws/prod\n",
  });

  test("--policy runs only those named", async () => {
    const { status, report } = await checkJson(root, [
      "--policy",
      "explicit-provider-region",
      "--policy=leftover-import",
    ]);
    expect([status, report.notes]).toEqual([0, []]);
    expect(places(report.findings)).toEqual([
      "explicit-provider-region a/index.ts:4",
      "explicit-provider-region b/index.ts:3",
    ]);
  });

  test("--quiet prints mandatory findings and errors, and otherwise nothing", async () => {
    const { status, stdout, stderr } = await run(root, ["check", "--quiet", ".", "gone"]);
    expect([status, stderr]).toEqual([2, "error: gone: no such file or folder\n"]);
    expect(stdout.match(/^\S.*/gm)).toEqual(["a/index.ts:3:9: mandatory resource-in-apply"]);
    expect(await run(root, ["check", "--quiet", "b"])).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  test.each([
    [["--policy", "resource-in-aply"], 'Did you mean "resource-in-apply"?'],
    [["--policy", "time-rotation-single-unit"], "runs only in a preview"],
    [["--one-file"], "goes with --update-baseline"],
    [["--since", "main", "--update-baseline"], "cannot go with --since"],
  ])("%j is wrong usage", async (args, why) => {
    expect(await run(root, ["check", ...args])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(why),
    });
  });
});
