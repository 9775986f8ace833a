import fc from "fast-check";
import { satisfies } from "semver";
import { admitsOnly } from "../../policies/shared/versions";
import { intervalRange, npmRange, pythonRange } from "../../src/knowledge/version-ranges";
import { harnessFor, TIME } from "../policies/support";

const RELEASES = ["0.0.16", "0.0.17", "6.0.0", "6.8.0", "6.8.1", "6.9.0", "7.0.0"];
const admitted = (range?: string) => range && RELEASES.filter((release) => satisfies(release, range)).join(" ");

test.each([
  [pythonRange, "~=6.8.0", "6.8.0 6.8.1"],
  [pythonRange, "~= 6.8", "6.8.0 6.8.1 6.9.0"],
  [pythonRange, "==6.8.*", "6.8.0 6.8.1"],
  [pythonRange, ">6.8, <=6.9", "6.8.1 6.9.0"],
  [pythonRange, ">=6,!=6.8.*,!=7", "6.0.0 6.9.0"],
  [pythonRange, "^0.0.16", "0.0.16"],
  [pythonRange, "^0.0", "0.0.16 0.0.17"],
  [pythonRange, "~6.8 || >=7 <8", "6.8.0 6.8.1 7.0.0"],
  [pythonRange, "@ file:///a", undefined],
  [intervalRange, "[6.8, 6.9)", "6.8.0 6.8.1"],
  [intervalRange, "]6.8,6.9]", "6.8.1 6.9.0"],
  [intervalRange, "[,0.0.17[", "0.0.16"],
  [intervalRange, "(,0.0.16],[6.8.1],(6.9,)", "0.0.16 6.8.1 7.0.0"],
  [intervalRange, "6.8.+", "6.8.0 6.8.1"],
  [intervalRange, "latest.release", undefined],
  [intervalRange, "[a,b]", undefined],
  [npmRange, "6.8.0-alpha.1 - 6.8.x || 7", "6.8.0 6.8.1 7.0.0"],
  [npmRange, "workspace:*", undefined],
  [npmRange, `${"1-".repeat(99)}!`, undefined],
  [npmRange, "../a", undefined],
])("%p reads %s", (convert, text, releases) => expect(admitted(convert(text))).toBe(releases));

test("admitsOnly agrees with trying every release", () => {
  const digits = [0, 1, 2, 3];
  const all = digits.flatMap((a) => digits.flatMap((b) => digits.map((c) => `${a}.${b}.${c}`)));
  const bound = fc
    .tuple(fc.constantFrom("", "^", "~", "<", "<=", ">", ">="), fc.array(fc.nat(2), { minLength: 1, maxLength: 3 }))
    .map(([operator, numbers]) => operator + numbers.join("."));
  const range = fc.oneof(
    bound,
    fc.tuple(bound, fc.constantFrom(" ", " || "), bound).map((parts) => parts.join("")),
  );
  fc.assert(
    fc.property(range, range, (one, other) => {
      const inOne = all.filter((release) => satisfies(release, one));
      expect(admitsOnly(one, other)).toBe(inOne.length > 0 && inOne.every((release) => satisfies(release, other)));
    }),
    { seed: 7, numRuns: 300 },
  );
});

describe("a range with no lock", () => {
  const rotating = (range: string) => ({
    "index.ts": `${TIME}new time.Rotating("key", { rotationDays: 30 });`,
    "package.json": JSON.stringify({ dependencies: { "@pulumiverse/time": range } }),
  });
  const messages = async (name: string, files) =>
    (await harnessFor(name).check(files)).findings.map(({ message }) => message);

  test.each([
    ["^0.0.16", [/at \^0\.0\.16, which admits only releases that break it/], []],
    ["~0.0.15", [], [/do not rule out version 0\.0\.16.*First require 0\.0\.17/]],
    ["^0.1.0", [], [/^(?!.*0\.0\.16)/s]],
  ])("time at %s", async (range, version, refresh) => {
    const matching = (patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));
    expect(await messages("time-provider-version", rotating(range))).toEqual(matching(version));
    expect(await messages("time-rotation-needs-refresh", rotating(range))).toEqual(matching(refresh));
  });

  test.each([
    ["~=6.8.0", [expect.stringContaining("Every release in that range is known to do harm")]],
    ["~=6.8", []],
  ])("pulumi-aws%s", async (specifier, expected) => {
    const files = {
      "Pulumi.yaml": "name: app\nruntime: python\n",
      "__main__.py": 'import pulumi_aws as aws\naws.sqs.Queue("jobs")\n',
      "requirements.txt": `pulumi-aws${specifier}`,
    };
    expect(await messages("provider-known-bad-version", files)).toEqual(expected);
  });
});
