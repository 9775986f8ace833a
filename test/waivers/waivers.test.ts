import { policies } from "../../policies";
import { covers } from "../../src/waivers/exemptions";
import { summariseWaivers } from "../../src/waivers/judge";
import { waiverNotes } from "../../src/waivers/notes";
import { writeTree } from "../harness/tree";
import { comment, finding, POLICY, unitOf } from "./units";

const dir = writeTree({});
const judgedWith = (setup) => unitOf(dir, [finding("a.ts", 12, "Bucket", 10)], setup).judgedFindings[0];

describe("an exemption by URN", () => {
  const urn = "urn:pulumi:prod::app::my:index:Net$aws:s3/bucket:Bucket::logs[0] (eu).v2";
  test.each([
    [urn, true],
    ["*", true],
    ["urn:pulumi:prod::*", true],
    ["*$aws:s3*::logs[0] (eu).v2", true],
    ["urn:pulumi:*::app::*Bucket::*", true],
    ["urn:pulumi:dev::*", false],
    ["*::logs", false],
    ["*::logs[0-9] (eu).v2", false],
    ["*(eu)?v2", false],
    ["*::logs[0]..eu).v2", false],
    [`${urn}*2`, false],
    [`${"*a".repeat(200)}*`, false],
  ])("%#: %s", (pattern, expected) => {
    expect(covers({ urn: pattern, reason: "r" }, { urn })).toBe(expected);
  });
});

describe("an exemption by project and file", () => {
  test.each([
    ["app", "src/a.ts", "src/a.ts", true],
    ["app", "./src/a.ts", "src/a.ts", true],
    ["app", "src\\a.ts", "src/a.ts", true],
    ["app", "src/", "src/deep/a.ts", true],
    ["app", "src/**/*.ts", "src/.deep/a.ts", true],
    ["app", "src/[id].ts", "src/[id].ts", true],
    ["app", "../shared/**", "../shared/net/a.ts", true],
    ["a*", undefined, "a.ts", true],
    ["app", "src", "src2/a.ts", false],
    ["app", "*.ts", "src/a.ts", false],
    ["app", "!*.py", "a.ts", false],
    ["app", "a.ts", undefined, false],
    ["other", "a.ts", "a.ts", false],
  ])("%s and %s against %s", (project, pattern, file, expected) => {
    expect(covers({ project, file: pattern, reason: "r" }, { project: "app", file })).toBe(expected);
  });
});

describe("expiry", () => {
  const until = (...dates) => ({
    exemptions: dates.map((expires) => ({ project: "app", reason: "a rewrite", expires })),
  });

  test("an exemption holds through its last day", () => {
    expect(judgedWith({ options: until("2027-03-31"), today: "2027-03-31" }).waiver).toEqual({
      kind: "exemption",
      reason: "a rewrite",
      expires: "2027-03-31",
    });
  });

  test("then the finding is back, and says why", () => {
    const { waiver, message } = judgedWith({ options: until("2027-03-31"), today: "2027-04-01" });
    expect(waiver).toBeUndefined();
    expect(message).toBe("Wrong.\nIts exemption expired on 2027-03-31. The reason was: a rewrite");
  });

  test("the longest of several decides", () => {
    expect(judgedWith({ options: until("2020-01-01", "2030-01-01", "2028-01-01") }).waiver?.expires).toBe("2030-01-01");
  });
});

describe("a comment", () => {
  test.each([
    ["on the finding's line", 12, `${POLICY} -- known late`, "known late"],
    ["above its statement", 10, `${POLICY} -- known late`, "known late"],
    ["with several policies", 12, `leftover-import, ${POLICY} -- both -- really`, "both really"],
    ["over the lines of a block", 12, `${POLICY}\n * -- known\n * late`, "known late"],
    ["on another line", 11, `${POLICY} -- known late`, undefined],
    ["for another policy", 12, `leftover-import -- not ${POLICY}`, undefined],
    ["for a longer name", 12, `${POLICY}-x -- known late`, undefined],
    ["for no policy", 12, "-- known late", undefined],
  ])("%s", (_name, line, text, reason) => {
    expect(judgedWith({ comments: [comment("a.ts", line, text)] }).waiver?.reason).toBe(reason);
  });

  test("in another file waives nothing", () => {
    expect(judgedWith({ comments: [comment("b.ts", 12, `${POLICY} -- why`)] }).waiver).toBeUndefined();
  });

  test.each([POLICY, `${POLICY} --`, `${POLICY} -- \n *`, `${POLICY} no dashes`])(
    "%j gives no reason, and is told so",
    (text) => {
      const { waiver, message } = judgedWith({ comments: [comment("a.ts", 12, text)] });
      expect(waiver).toBeUndefined();
      expect(message).toContain("gives no reason");
    },
  );

  test("does not count under allowLocalWaivers: false, where an exemption still does", () => {
    const comments = [comment("a.ts", 12, `${POLICY} -- why`)];
    const refused = judgedWith({ comments, options: { allowLocalWaivers: false } });
    expect(refused.waiver).toBeUndefined();
    expect(refused.message).toContain("allowLocalWaivers: false");
    const options = { allowLocalWaivers: false, exemptions: [{ project: "app", reason: "r" }] };
    expect(judgedWith({ comments, options }).waiver?.kind).toBe("exemption");
  });
});

describe("notes", () => {
  const notesOf = (...units) => waiverNotes(units, policies).map(({ message }) => message);

  test.each([
    ["a comment that matches nothing", `${POLICY} -- why`, [`matches no ${POLICY} finding`]],
    ["a misspelt policy", "resource-in-aply -- why", [`Did you mean "${POLICY}"?`]],
    ["no policy", "-- why", ["names no policy"]],
    ["a policy that reads no source", "no-default-providers -- why", ["Use an exemption by URN"]],
    ["a reason without dashes", `${POLICY} known only later`, ["matches no"]],
    ["a policy that did not run", "leftover-import -- why", []],
  ])("%s", (_name, text, expected) => {
    const unit = unitOf(dir, [], { comments: [comment("a.ts", 3, text)] });
    expect(notesOf(unit)).toEqual(expected.map((part) => expect.stringContaining(part)));
  });

  const comments = [comment("a.ts", 3, `${POLICY} -- why`)];

  test("a comment in shared code is in use if any unit uses it", () => {
    expect(notesOf(unitOf(dir, [], { comments }), unitOf(dir, [finding("a.ts", 3)], { comments }))).toEqual([]);
  });

  test("a comment in a file that was not fully checked is left alone", () => {
    expect(notesOf(unitOf(dir, [], { comments, unchecked: ["a.ts"] }))).toEqual([]);
  });

  test("exemptions by URN are said, once, not to hold", () => {
    const unit = unitOf(dir, [finding("a.ts", 3)], { options: { exemptions: [{ urn: "*", reason: "r" }] } });
    expect(unit.judgedFindings[0].waiver).toBeUndefined();
    expect(notesOf(unit, unit)).toEqual([expect.stringContaining("Files show no URNs")]);
  });
});

test("the summary counts each kind, with the nearest expiry", () => {
  expect(summariseWaivers([])).toBeUndefined();
  expect(summariseWaivers([{ kind: "baseline" }])).toBe("1 finding waived (1 by baseline).");
  const exemptions = ["2028-01-01", "2027-03-31", undefined].map((expires) => ({ kind: "exemption", expires }));
  expect(summariseWaivers([{ kind: "comment" }, ...exemptions])).toBe(
    "4 findings waived (3 by exemption, 1 by comment). The nearest expiry is 2027-03-31.",
  );
});
