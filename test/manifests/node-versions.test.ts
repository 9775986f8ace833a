import { writeFileSync } from "node:fs";
import { lockedVersionsOf } from "../../src/manifests/versions";
import { writeTree } from "../harness/tree";
import { type Files, load, projectFile } from "../project/load";

const TIME = "@pulumiverse/time";
const json = (value: unknown) => JSON.stringify(value, null, 2);
const manifest = (range: string, key = TIME) => json({ dependencies: { [key]: range } });
const npmLock = (packages: object) => json({ lockfileVersion: 3, packages });
const classic = (...entries: string[][]) =>
  `# yarn lockfile v1\n${entries.map(([header, version]) => `${header}:\n  version "${version}"\n`).join("")}`;
const berry = (...entries: string[][]) =>
  `__metadata:\n  version: 8\n${entries.map(([header, version]) => `"${header}":\n  version: ${version}\n`).join("")}`;
const pnpm9 = (...importers: string[][]) =>
  `lockfileVersion: '9.0'\nimporters:\n${importers
    .map(([dir, version, key = TIME]) => `  ${dir}:\n    dependencies:\n      '${key}':\n        version: ${version}\n`)
    .join("")}`;

const bunLock = (packages: object) =>
  `{"workspaces": {"": {}, "apps/a": {"name": "@acme/a"},}, "packages": {\n${Object.entries(packages)
    .map(([key, id]) => `"${key}": ["${id}", "", {}, "sha512-A"],\n`)
    .join("")}}}`;

describe("a Node project's versions", () => {
  const RANGE = manifest(">=0.0.15");
  const ALIAS = manifest(`npm:${TIME}@>=0.0.15`, "clock");
  const cases: [string, string, string, string, number][] = [
    ["npm 3", RANGE, "package-lock.json", npmLock({ [`node_modules/${TIME}`]: { version: "0.0.16" } }), 5],
    ["a shrinkwrap", RANGE, "npm-shrinkwrap.json", npmLock({ [`node_modules/${TIME}`]: { version: "0.0.16" } }), 5],
    [
      "npm 2, after a transitive copy",
      RANGE,
      "package-lock.json",
      npmLock({
        [`node_modules/a/node_modules/${TIME}`]: { version: "0.0.1" },
        [`node_modules/${TIME}`]: { version: "0.0.16" },
      }),
      8,
    ],
    [
      "npm 1, after a transitive copy",
      RANGE,
      "package-lock.json",
      json({ dependencies: { a: { dependencies: { [TIME]: { version: "0.0.1" } } }, [TIME]: { version: "0.0.16" } } }),
      11,
    ],
    [
      "an npm 3 alias",
      ALIAS,
      "package-lock.json",
      npmLock({ "node_modules/clock": { name: TIME, version: "0.0.16" } }),
      6,
    ],
    [
      "an npm 1 alias",
      ALIAS,
      "package-lock.json",
      json({ dependencies: { clock: { version: `npm:${TIME}@0.0.16` } } }),
      4,
    ],
    [
      "classic Yarn",
      RANGE,
      "yarn.lock",
      classic([`"${TIME}@0.0.1"`, "0.0.1"], [`"${TIME}@*", "${TIME}@>=0.0.15"`, "0.0.16"]),
      5,
    ],
    ["a classic Yarn alias", ALIAS, "yarn.lock", classic([`"clock@npm:${TIME}@>=0.0.15"`, "0.0.16"]), 3],
    [
      "Yarn 4",
      RANGE,
      "yarn.lock",
      berry([`${TIME}@npm:*, ${TIME}@npm:>=0.0.15`, "0.0.16"], [`${TIME}@npm:0.0.1`, "0.0.1"]),
      4,
    ],
    ["a Yarn 4 alias", ALIAS, "yarn.lock", berry([`clock@npm:${TIME}@>=0.0.15`, "0.0.16"]), 4],
    ["a Yarn catalog", manifest("catalog:"), "yarn.lock", berry([`${TIME}@npm:*`, "0.0.16"]), 4],
    ["a very long Yarn key", RANGE, "yarn.lock", `? "${TIME}@npm:>=0.0.15"\n:\n  version: 0.0.16\n`, 3],
    [
      "a Yarn resolution",
      json({ dependencies: { [TIME]: "0.1.0" }, resolutions: { [TIME]: "0.0.16" } }),
      "yarn.lock",
      berry([`${TIME}@npm:0.0.16`, "0.0.16"]),
      4,
    ],
    ["Bun", RANGE, "bun.lock", bunLock({ [`a/${TIME}`]: `${TIME}@0.0.1`, [TIME]: `${TIME}@0.0.16` }), 3],
    ["a Bun alias", ALIAS, "bun.lock", bunLock({ clock: `${TIME}@0.0.16` }), 2],
    ["pnpm 5", RANGE, "pnpm-lock.yaml", `lockfileVersion: 5.4\ndependencies:\n  '${TIME}': 0.0.16_typescript@5.0.0`, 3],
    ["a pnpm 5 alias", ALIAS, "pnpm-lock.yaml", `dependencies:\n  clock: /${TIME}/0.0.16_ts@5.0.0`, 2],
    ["pnpm 6", RANGE, "pnpm-lock.yaml", `devDependencies:\n  '${TIME}':\n    version: 0.0.16(@types/node@20.0.0)`, 3],
    ["a pnpm 6 alias", ALIAS, "pnpm-lock.yaml", `dependencies:\n  clock:\n    version: /${TIME}@0.0.16`, 3],
    ["pnpm 9", RANGE, "pnpm-lock.yaml", pnpm9([".", "0.0.16(typescript@5.0.0)"]), 6],
    ["a pnpm 9 alias", ALIAS, "pnpm-lock.yaml", pnpm9([".", `'${TIME}@0.0.16'`, "clock"]), 6],
    [
      "pnpm's second document",
      RANGE,
      "pnpm-lock.yaml",
      `---\nlockfileVersion: '9.0'\n---\n${pnpm9([".", "0.0.16"])}`,
      9,
    ],
    [
      "a large pnpm lock",
      RANGE,
      "pnpm-lock.yaml",
      `${pnpm9([".", "0.0.16"])}packages:\n${Array.from({ length: 9000 }, (_, n) => `  p${n}@1.0.0: {}\n`).join("")}`,
      6,
    ],
  ];
  test.each(cases)("come from %s", async (_name, packageJson, name, text, line) => {
    const loaded = await load({ "Pulumi.yaml": projectFile("nodejs"), "package.json": packageJson, [name]: text });
    expect([loaded.pins, loaded.problems]).toEqual([[`time 0.0.16 ${name}:${line}`], []]);
  });

  test.each([
    [TIME, "0.0.16", ["time 0.0.16"]],
    [TIME, "=v0.0.16", ["time 0.0.16"]],
    ["old-aws", "npm:@pulumi/aws-native@0.7.0-alpha.1", ["aws-native 0.7.0-alpha.1"]],
    [TIME, "^0.0.16", ["time ^0.0.16"]],
    [TIME, "0.0", ["time 0.0"]],
    [TIME, "latest", []],
    [TIME, "file:sdks/time", []],
    [TIME, "npm:@acme/time@0.0.16", []],
    ["@pulumi/time", "0.0.16", []],
    ["@acme/time", "0.0.16", []],
    ["@pulumi/pulumi", "3.0.0", []],
  ])("without a lock: %s at %s", async (key, range, expected) => {
    const { pins } = await load({ "Pulumi.yaml": projectFile("nodejs"), "package.json": manifest(range, key) });
    expect(pins).toEqual(expected.map((pin) => `${pin} package.json:3`));
  });

  test("are not in bun.lockb, which gets a note", async () => {
    const files = { "Pulumi.yaml": projectFile("nodejs"), "package.json": RANGE, "bun.lockb": "\0\x01" };
    const { pins, problems, notes, place } = await load(files);
    expect([pins, problems]).toEqual([["time >=0.0.15 package.json:3"], []]);
    expect(notes.map(({ location, message }) => `${place(location)} ${message}`)).toEqual([
      expect.stringMatching(/^bun.lockb:1 .*binary.*bun\.lock\b/),
    ]);
  });

  const UNLOCKED = ["time >=0.0.15 apps/a/package.json:3"];
  const WORKSPACES = json({ workspaces: ["./apps/*"] });
  const hoisted = { [`node_modules/${TIME}`]: { version: "0.0.16" } };
  const workspaces: [string, Files, string[]][] = [
    [
      "a hoisted copy",
      { "package-lock.json": npmLock({ "apps/a": {}, ...hoisted }) },
      ["time 0.0.16 package-lock.json:6"],
    ],
    [
      "its own copy, not a sibling's",
      {
        "package-lock.json": npmLock({
          "apps/a": {},
          ...hoisted,
          [`apps/a/node_modules/${TIME}`]: { version: "0.1.0" },
        }),
      },
      ["time 0.1.0 package-lock.json:9"],
    ],
    ["nothing from a lock that it is no member of", { "package-lock.json": npmLock(hoisted) }, UNLOCKED],
    ["no error from a lock that it is no member of", { "package-lock.json": "{" }, UNLOCKED],
    [
      "what the root declares for all",
      { "package.json": manifest("*"), "package-lock.json": npmLock(hoisted), "apps/a/package.json": "{}" },
      ["time 0.0.16 package-lock.json:5"],
    ],
    [
      "nothing that only a sibling declares",
      { "package.json": WORKSPACES, "package-lock.json": npmLock(hoisted), "apps/a/package.json": "{}" },
      [],
    ],
    [
      "its own range in classic Yarn",
      {
        "package.json": WORKSPACES,
        "yarn.lock": classic([`"${TIME}@0.0.16"`, "0.0.16"], [`"${TIME}@>=0.0.15"`, "0.1.0"]),
      },
      ["time 0.1.0 yarn.lock:5"],
    ],
    [
      "its own range in Yarn 4",
      { "yarn.lock": berry(["a@workspace:apps/a", "0.0.0-use.local"], [`${TIME}@npm:>=0.0.15`, "0.1.0"]) },
      ["time 0.1.0 yarn.lock:6"],
    ],
    [
      "its own importer in pnpm",
      { "pnpm-lock.yaml": pnpm9(["apps/b", "0.0.16"], ["apps/a", "0.1.0"]) },
      ["time 0.1.0 pnpm-lock.yaml:10"],
    ],
    ["nothing from a linked SDK", { "pnpm-lock.yaml": pnpm9(["apps/a", "link:../../sdks/0.0.16"]) }, UNLOCKED],
    [
      "its own copy in Bun",
      { "bun.lock": bunLock({ [TIME]: `${TIME}@0.0.16`, [`@acme/a/${TIME}`]: `${TIME}@0.1.0` }) },
      ["time 0.1.0 bun.lock:3"],
    ],
    [
      "pnpm's package.yaml at the root",
      { "package.yaml": `dependencies:\n  "@pulumi/aws": 6.8.0` },
      [...UNLOCKED, "aws 6.8.0 package.yaml:2"],
    ],
    [
      "what a resolution forces without a lock",
      { "apps/a/package.json": json({ dependencies: { [TIME]: "^0.0.16" }, resolutions: { [TIME]: "0.1.0" } }) },
      ["time 0.1.0 apps/a/package.json:6"],
    ],
  ];
  test.each(workspaces)("in a workspace: %s", async (_name, files, expected) => {
    const member = { "apps/a/Pulumi.yaml": projectFile("nodejs"), "apps/a/package.json": RANGE };
    const { pins, problems } = await load({ ...member, ...files }, "apps/a");
    expect([pins, problems]).toEqual([expected, []]);
  });

  test.each([
    ["nodejs", "time 0.1.0 yarn.lock:3"],
    ["{name: nodejs, options: {packagemanager: npm}}", "time 0.0.16 package-lock.json:5"],
  ])("follow the package manager that Pulumi picks for %s", async (runtime, pin) => {
    const { pins } = await load({
      "Pulumi.yaml": projectFile(runtime, "main: src"),
      "src/index.ts": "",
      "package.json": manifest("*"),
      "package-lock.json": npmLock(hoisted),
      "yarn.lock": classic([`"${TIME}@*"`, "0.1.0"]),
    });
    expect(pins).toEqual([pin]);
  });

  test.each([
    ["yarn.lock", 'a@1:\n  version "1"\n<<<<<<< HEAD', "3: has an unresolved merge conflict"],
    ["yarn.lock", "\nnonsense", "2: is not a valid Yarn lock file: expected a package and a colon"],
    ["yarn.lock", "a@1:", "1: is not a valid Yarn lock file: an entry has no version"],
    ["pnpm-lock.yaml", "a: 1\na: 2", "2: is not valid YAML: duplicated mapping key"],
    [
      "pnpm-lock.yaml",
      pnpm9([".", "0.0.16"]).replace(": 0", ":\u00a00"),
      "6: has a key with no plain space after its colon",
    ],
    ["package.json", '{\n"a":\u00a01}', "2: is not valid JSON: invalid symbol (the line has a no-break space)"],
    ["package.json", "```json\n{}\n```", "1: is not valid JSON: invalid symbol (the line has a Markdown code fence)"],
    ["package-lock.json", "[]", "1: must be a JSON object"],
    ["package.json", '{"a" 1}', "1: is not valid JSON: colon expected"],
  ])("a broken %s is an error: %j", async (name, text, problem) => {
    const { problems } = await load({ "Pulumi.yaml": projectFile("nodejs"), "package.json": RANGE, [name]: text });
    expect(problems).toEqual([`${name}:${problem}`]);
  });
});

describe("lockedVersionsOf", () => {
  const GRPC = "@grpc/grpc-js";
  test.each([
    ["package-lock.json", npmLock({ [`node_modules/a/node_modules/${GRPC}`]: { version: "1.12.7" } }), GRPC],
    ["package-lock.json", json({ dependencies: { a: { dependencies: { [GRPC]: { version: "1.12.7" } } } } }), GRPC],
    ["yarn.lock", classic([`"${GRPC}@^1"`, "1.12.7"]), GRPC],
    ["pnpm-lock.yaml", `packages:\n  /${GRPC}/1.12.7:\n    dev: false`, GRPC],
    ["pnpm-lock.yaml", `packages:\n  '${GRPC}@1.12.7': {}\n  '${GRPC}-x@2.0.0': {}`, GRPC],
    ["bun.lock", bunLock({ [`a/${GRPC}`]: `${GRPC}@1.12.7` }), GRPC],
    ["package.json", manifest("1.12.7", GRPC), GRPC],
    ["requirements.txt", "GRPCio==1.12.7\ngrpcio-tools==2", "grpcio"],
    ["uv.lock", '[[package]]\nname = "grpcio"\nversion = "1.12.7"', "grpcio"],
  ])("reads any dependency from %s (%#)", (name, text, dependency) => {
    expect(lockedVersionsOf(writeTree({ [name]: text }), dependency)).toEqual(["1.12.7"]);
  });

  test("sees a file that has changed", () => {
    const dir = writeTree({ "package.json": manifest("1.0.0", GRPC) });
    expect(lockedVersionsOf(dir, GRPC)).toEqual(["1.0.0"]);
    writeFileSync(`${dir}/package.json`, manifest("1.10.0", GRPC));
    expect(lockedVersionsOf(dir, GRPC)).toEqual(["1.10.0"]);
  });
});
