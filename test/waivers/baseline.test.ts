import fc from "fast-check";
import fs, { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { policies } from "../../policies";
import { InputError } from "../../src/files/input-error";
import { BASELINE_FILE_NAME as NAME } from "../../src/model/project";
import { updateBaselines } from "../../src/runner/update-baselines";
import { Baselines } from "../../src/waivers/baseline";
import { waiverNotes } from "../../src/waivers/notes";
import { writeTree } from "../harness/tree";
import { comment, finding, POLICY, readBaseline, unitOf } from "./units";

const entry = (file, count = 1, policy = POLICY) => ({ file, policy, identity: "Bucket", count });
const text = (entries, version = 1) => JSON.stringify({ version, entries });
const entriesIn = (dir) => JSON.parse(readFileSync(join(dir, NAME), "utf8")).entries;
const kindsOf = ({ judgedFindings }) => judgedFindings.map(({ waiver }) => waiver?.kind);

function updateBaseline(unit) {
  const [gap] = updateBaselines([unit], new Baselines(), {}).gaps;
  if (gap) throw gap;
}

function projectWith(entries) {
  const files = { "app/a.ts": "", "app/b.ts": "", "shared/c.ts": "", [`app/${NAME}`]: text(entries) };
  return join(writeTree(files), "app");
}

afterEach(() => jest.restoreAllMocks());

describe("judging", () => {
  test.each([
    ["a moved finding", [finding("a.ts", 99)], ["baseline"]],
    ["a copy of it", [finding("a.ts", 1), finding("a.ts", 2)], ["baseline", undefined]],
    ["a copy in another file", [finding("b.ts", 1)], [undefined]],
    ["another finding", [finding("a.ts", 1, "Queue")], [undefined]],
  ])("%s", (_name, findings, kinds) => {
    expect(kindsOf(unitOf(projectWith([entry("a.ts")]), findings))).toEqual(kinds);
  });

  test("an entry that a merge left twice admits no copy", () => {
    const unit = unitOf(projectWith([entry("a.ts"), entry("a.ts")]), [finding("a.ts", 1), finding("a.ts", 2)]);
    expect(kindsOf(unit)).toEqual(["baseline", undefined]);
    expect(unit.judgedFindings[1].message).toContain("The baseline holds 1 such finding in this file");
  });

  test("allowLocalWaivers: false ignores it", () => {
    const unit = unitOf(projectWith([entry("a.ts")]), [finding("a.ts", 1)], { options: { allowLocalWaivers: false } });
    expect(kindsOf(unit)).toEqual([undefined]);
  });

  test("entries that match too little get a note", () => {
    const unit = unitOf(projectWith([entry("a.ts", 3), entry("b.ts"), entry("gone.ts")]), [finding("a.ts", 1)]);
    expect(waiverNotes([unit], policies).map(({ message }) => message)).toEqual([
      expect.stringContaining("a.ts (Bucket) allows 3 findings and matches only 1"),
      expect.stringContaining("gone.ts (Bucket) no longer matches anything"),
      expect.stringContaining("does not list what each apply creates"),
    ]);
  });
});

describe("updating", () => {
  test("writes sorted, counted entries with no position, less what is waived otherwise", () => {
    const dir = writeTree({});
    const findings = [
      finding("a.ts", 9),
      finding("B.ts", 1),
      finding("a.ts", 2),
      finding("a.ts", 5),
      finding("../c.ts", 1),
    ];
    updateBaseline(unitOf(dir, findings, { comments: [comment("a.ts", 5, `${POLICY} -- why`)] }));
    const entries = [entry("../c.ts"), entry("B.ts"), entry("a.ts", 2)];
    expect(readFileSync(join(dir, NAME), "utf8")).toBe(`${JSON.stringify({ version: 1, entries }, undefined, 2)}\n`);
    expect(readdirSync(dir)).toEqual([NAME]);
  });

  test("makes no file for no findings", () => {
    const dir = writeTree({});
    updateBaseline(unitOf(dir, []));
    expect(existsSync(join(dir, NAME))).toBe(false);
  });

  test.each([
    ["drops a fixed finding", entry("a.ts"), {}, false],
    ["drops a deleted file", entry("gone.ts"), {}, false],
    ["drops a deleted shared file", entry("../shared/gone.ts"), {}, false],
    ["drops a fixed stack file", entry("Pulumi.dev.yaml"), {}, false],
    ["keeps a file that was not checked", entry("b.ts"), {}, true],
    ["keeps shared code that was not reached", entry("../shared/c.ts"), {}, true],
    ["keeps shared code that this checkout lacks", entry("../elsewhere/c.ts"), {}, true],
    ["keeps a file too broken to check", entry("a.ts"), { unchecked: ["a.ts"] }, true],
    ["keeps a stack file after an error", entry("Pulumi.dev.yaml"), { complete: false }, true],
    ["keeps a policy that did not run", entry("a.ts", 1, "leftover-import"), {}, true],
    ["keeps a policy that ignores baselines", entry("a.ts"), { options: { allowLocalWaivers: false } }, true],
  ])("%s", (_name, old, setup, kept) => {
    const dir = projectWith([old]);
    updateBaseline(unitOf(dir, [], setup));
    expect(entriesIn(dir)).toEqual(kept ? [old] : []);
  });

  test("a full disk leaves the old baseline, and no draft", () => {
    const dir = writeTree({ [NAME]: text([entry("b.ts")]) });
    jest.spyOn(fs, "renameSync").mockImplementation(() => {
      throw new Error("no space left on device");
    });
    expect(() => updateBaseline(unitOf(dir, [finding("a.ts", 1)]))).toThrow(`${NAME}: cannot be written: no space`);
    expect(entriesIn(dir)).toEqual([entry("b.ts")]);
    expect(readdirSync(dir)).toEqual([NAME]);
  });

  test("a symbolic link stays one", () => {
    const dir = writeTree({ "real.json": text([]) });
    symlinkSync("real.json", join(dir, NAME));
    updateBaseline(unitOf(dir, [finding("a.ts", 1)]));
    expect(lstatSync(join(dir, NAME)).isSymbolicLink()).toBe(true);
    expect(entriesIn(dir)).toEqual([entry("a.ts")]);
  });
});

describe("reading", () => {
  const firstRelease = join(__dirname, "../fixtures/v1");

  test("a baseline written by the first release still opens, and waives", () => {
    const old = finding("../shared/roles.ts", 4, "aws.iam.RolePolicyAttachment in attach");
    expect(kindsOf(unitOf(firstRelease, [old, old, old]))).toEqual(["baseline", "baseline", undefined]);
  });

  test.each([
    ["a newer format", '{ "version": 3, "findings": {} }', "has format version 3"],
    ["no version", '{ "entries": [] }', 'needs "version"'],
    ["a merge conflict", `<<<<<<< HEAD\n${text([])}`, `${NAME}:1: has a merge conflict marker`],
    ["a file cut short", text([entry("a.ts")]).slice(0, -9), `${NAME}:1: `],
    ["a count of nothing", text([entry("a.ts", 0)]), "entries[0].count must be 1 or more"],
    ["a field that an update would lose", text([{ ...entry("a.ts"), why: "" }]), '"why"'],
    ["some other JSON", "[]", "is not a valid baseline"],
  ])("%s is an error", (_name, content, message) => {
    expect(() => readBaseline(writeTree({ [NAME]: content }))).toThrow(message);
  });

  test("a link to nowhere is an error, not an empty baseline", () => {
    const dir = writeTree({});
    symlinkSync("gone.json", join(dir, NAME));
    expect(() => readBaseline(dir)).toThrow(InputError);
  });

  test("no content gives anything but a baseline or an error that names the file", () => {
    const dir = writeTree({});
    const sample = readFileSync(join(firstRelease, NAME));
    const damaged = fc
      .tuple(fc.nat(sample.length), fc.nat(8), fc.uint8Array({ maxLength: 4 }))
      .map(([at, cut, bytes]) => Buffer.concat([sample.subarray(0, at), bytes, sample.subarray(at + cut)]));
    const mistyped = fc
      .tuple(fc.constantFrom("file", "policy", "identity", "count"), fc.jsonValue())
      .map(([key, value]) => text([{ ...entry("a.ts"), [key]: value }]));
    fc.assert(
      fc.property(fc.oneof(fc.uint8Array(), fc.json(), damaged, mistyped), (content) => {
        writeFileSync(join(dir, NAME), content);
        try {
          waiverNotes([unitOf(dir, [finding("a.ts", 1)])], policies);
        } catch (error) {
          expect(error).toMatchObject({ name: "InputError", file: join(dir, NAME) });
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
