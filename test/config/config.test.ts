import fc from "fast-check";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { policies } from "../../policies";
import { defaultConfig, readConfig } from "../../src/config/config";
import { pulumiObjection } from "../../src/config/portability";
import { writeTree } from "../harness/tree";

const file = join(writeTree({}), "config.json");

function read(content) {
  writeFileSync(file, typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content));
  return readConfig(file, policies);
}

const exempting = (exemption) => ({ "resource-in-apply": { exemptions: [exemption] } });

describe("levels", () => {
  test.each([
    ["the default", {}, "resource-in-apply", "mandatory"],
    ["a bare level", { "resource-in-apply": "disabled" }, "resource-in-apply", "disabled"],
    ["an object", { "leftover-import": { enforcementLevel: "mandatory" } }, "leftover-import", "mandatory"],
    ["all", { all: "advisory" }, "resource-in-apply", "advisory"],
    ["all as an object", { all: { enforcementLevel: "advisory" } }, "resource-in-apply", "advisory"],
    ["all switches on a disabled policy", { all: "advisory" }, "no-default-providers", "advisory"],
    ["a policy beats a later all", { "leftover-import": "disabled", all: "mandatory" }, "leftover-import", "disabled"],
    [
      "options alone keep all",
      { all: "advisory", "resource-in-apply": { exemptions: [] } },
      "resource-in-apply",
      "advisory",
    ],
    ["remediate", { all: "remediate" }, "leftover-import", "mandatory"],
    ["Pulumi's own keys", { environments: ["a/b"], exceptions: { x: {} } }, "resource-in-apply", "mandatory"],
    ["an empty file", " \n", "resource-in-apply", "mandatory"],
  ])("%s", (_name, content, policy, level) => {
    expect(read(content).config?.settings(policy).level).toBe(level);
  });
});

test("options get their defaults, and a given list replaces its default", () => {
  expect(defaultConfig(policies).settings("resource-in-apply").options).toEqual({
    exemptions: [],
    allowLocalWaivers: true,
    knownValues: "report",
  });
  const { config } = read({ "no-default-providers": { allow: ["acme"] } });
  expect(config?.settings("no-default-providers").options.allow).toEqual(["acme"]);
});

describe("problems", () => {
  test.each([
    [
      "a misspelt policy",
      { "resource-in-aply": "advisory" },
      'no policy "resource-in-aply". Did you mean "resource-in-apply"?',
    ],
    ["a policy in camelCase", { leftoverImport: "advisory" }, 'Did you mean "leftover-import"?'],
    ["a policy like no other", { zzzzzz: "advisory" }, "`safe-providers explain` lists them"],
    ["a key of Object's", { constructor: "advisory" }, 'no policy "constructor"'],
    [
      "a misspelt option",
      { "leftover-import": { exemption: [] } },
      'no option "exemption". Did you mean "exemptions"?',
    ],
    [
      "a misspelt enforcementLevel",
      { "leftover-import": { enforcement: "advisory" } },
      'Did you mean "enforcementLevel"?',
    ],
    [
      "another policy's option",
      { "leftover-import": { advisories: [] } },
      'leftover-import has no option "advisories"',
    ],
    ["a misspelt level", { all: "mandatroy" }, 'Did you mean "mandatory"?'],
    ["a level that is no string", { "leftover-import": false }, "leftover-import must be a level"],
    ["options on all", { all: { allowLocalWaivers: false } }, 'Pulumi ignores "allowLocalWaivers"'],
    ["$schema", { $schema: "./schema.json" }, "$schema makes Pulumi reject the file"],
    ["environments that are no list", { environments: "a/b" }, "environments must be a list"],
    ["a list for a file", [], "must hold one object"],
    ["a wrong type", { "leftover-import": { allowLocalWaivers: "no" } }, "allowLocalWaivers must be true or false"],
    ["no reason", exempting({ urn: "*" }), 'resource-in-apply.exemptions[0] needs "reason"'],
    ["a blank reason", exempting({ urn: "*", reason: " " }), "exemptions[0].reason must not be empty"],
    ["no target", exempting({ reason: "r" }), "exemptions[0] needs a target"],
    ["two targets", exempting({ urn: "*", project: "p", reason: "r" }), "but not both"],
    ["a file with no project", exempting({ file: "a.ts", reason: "r" }), 'needs "project" beside "file"'],
    ["an absolute file", exempting({ project: "p", file: "/src/a.ts", reason: "r" }), "relative to the project"],
    ["a name for a URN", exempting({ urn: "my-bucket", reason: "r" }), "matches no URN"],
    ["a day that no calendar has", exempting({ urn: "*", reason: "r", expires: "2027-02-30" }), "no such day"],
    ["a thirteenth month", exempting({ urn: "*", reason: "r", expires: "2027-13-01" }), "no such day"],
    ["a date in a local form", exempting({ urn: "*", reason: "r", expires: "03/04/2027" }), "YYYY-MM-DD"],
    ["a misspelt field", exempting({ urn: "*", reason: "r", expiry: "2027-03-31" }), 'Did you mean "expires"?'],
    [
      "a malformed advisory",
      { "time-provider-version": { advisories: [{ package: "time", range: "soon", harm: "h", recovery: "r" }] } },
      "time-provider-version: advisories[0]",
    ],
  ])("%s", (_name, content, message) => {
    expect(read(content)).toEqual({ problems: [expect.stringContaining(message)] });
  });

  test("each names its file and line", () => {
    const { problems } = read('{\n"al": "advisory",\n"leftover-import": {\n"exemptions": 1\n}\n}');
    expect(problems).toEqual([expect.stringContaining(`${file}:2: `), expect.stringContaining(`${file}:4: `)]);
  });

  test("a missing file", () => {
    expect(readConfig(`${file}.gone`, policies).problems).toEqual([`${file}.gone: no such file or folder`]);
  });
});

describe("Pulumi's version 2", () => {
  const match = { policies: ["resource-in-apply"], targets: ["urn:pulumi:dev::a::pulumi:pulumi:Stack::a-dev"] };
  const excepting = (exception, id = "T-1") => ({ version: 2, exceptions: { [id]: exception } });

  test("takes levels and options from `policies`", () => {
    const policies = { all: "advisory", "leftover-import": { enforcementLevel: "disabled", allowLocalWaivers: false } };
    const { config } = read({ $schema: "./schema.json", version: 2, environments: ["a/b"], policies });
    expect([
      config.settings("resource-in-apply").level,
      config.settings("leftover-import"),
      config.ignored,
    ]).toMatchObject(["advisory", { level: "disabled", options: { allowLocalWaivers: false } }, []]);
  });

  test.each([
    ["exceptions", excepting({ reason: "r", match: [match] }), "`check` ignores them"],
    ["a slip in one", excepting({ reason: "r", match: [{ ...match, policies: ["leftover-imprt"] }] }), "Did you mean"],
    ["another key", { version: 2, owner: "platform" }, '"owner" is ignored'],
    ["exceptions without a version", { exceptions: { x: {} } }, 'only in a config with "version": 2'],
  ])("says what it ignores: %s", (_name, content, words) => {
    expect(read(content).config.ignored).toContainEqual(expect.stringContaining(words));
  });

  test.each([
    [{ version: 3 }, "version must be 2"],
    [{ version: "2" }, "without quotes"],
    [{ policies: {} }, 'only in a config with "version": 2'],
    [{ version: 2, all: "advisory" }, 'Move it into "policies"'],
    [{ version: 2, polices: {} }, 'Did you mean "policies"?'],
    [{ version: 2, policies: [] }, "policies must be an object"],
    [{ version: 2, policies: { environments: "advisory" } }, 'no policy "environments"'],
    ['{ "version": 2, "policies": {\n"all": "loud" } }', ':2: all cannot be "loud"'],
    [excepting({ reason: "r", match: [match] }, "a b"), "needs an ID"],
    [excepting({ match: [match] }), 'needs "reason"'],
    [excepting({ reason: "r", match: [{ ...match, targets: [] }] }), "targets must not be empty"],
    [excepting({ reason: "r", match: [{ ...match, policies: ["all"] }] }), 'cannot hold "all"'],
  ])("%j is a problem", (content, message) => {
    expect(read(content)).toEqual({ problems: [expect.stringContaining(message)] });
  });
});

describe("files as people save them", () => {
  const json = '{ "all": "disabled" }\r\n';
  test.each([
    ["CRLF", json, undefined],
    ["a BOM", `\uFEFF${json}`, expect.stringContaining("byte order mark")],
    ["UTF-16", Buffer.from(`\uFEFF${json}`, "utf16le"), expect.stringContaining("UTF-8")],
    ["comments", `// why\n${json}`, expect.stringContaining("no comments")],
  ])("%s is read, and flagged if Pulumi cannot read it", (_name, content, objection) => {
    expect(read(content).config?.settings("leftover-import").level).toBe("disabled");
    expect(pulumiObjection(file)).toEqual(objection);
  });
});

const firstRelease = join(__dirname, "../fixtures/v1/safe-providers.json");

test("a config written for the first release still opens", () => {
  const { config, problems } = readConfig(firstRelease, policies);
  expect(problems).toEqual([]);
  expect(config?.settings("resource-in-apply")).toMatchObject({
    level: "mandatory",
    options: { allowLocalWaivers: false },
  });
});

test("no content gives anything but a config or problems that name the file", () => {
  const sample = readFileSync(firstRelease);
  const words = "exemptions urn project file reason expires advisories package range allow enforcementLevel __proto__";
  const key = fc.constantFrom("all", ...policies.map(({ name }) => name), ...words.split(" "));
  const { tree } = fc.letrec((self) => ({
    tree: fc.oneof(
      { maxDepth: 5 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(self("tree"), { maxLength: 2 }),
      fc.dictionary(key, self("tree"), { maxKeys: 4 }),
    ),
  }));
  const damaged = fc
    .tuple(fc.nat(sample.length), fc.nat(8), fc.uint8Array({ maxLength: 4 }))
    .map(([at, cut, bytes]) => Buffer.concat([sample.subarray(0, at), bytes, sample.subarray(at + cut)]));
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), damaged, fc.dictionary(key, tree)), (content) => {
      const { config, problems } = read(content);
      expect(config === undefined).toBe(problems.length > 0);
      for (const problem of problems) expect(problem.startsWith(`${file}:`)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
