import { run } from "../cli/command";
import { writeTree } from "../harness/tree";
import { BUCKET, DEFAULT, digestOf, eventsOf, LOST_REGION, onProvider, step, TOPIC, urnOf, why } from "./plans";

const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const changed = (urn, key = "name") =>
  step("replace", urn, { before: { [key]: "a" }, after: { [key]: "b" }, keys: [key] });

describe("the report", () => {
  test("in JSON", async () => {
    const { stdout } = await why(eventsOf(LOST_REGION), ["--format", "json"]);
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      errors: [],
      causes: [
        {
          kind: "provider",
          urn: DEFAULT,
          keys: ["region"],
          message: expect.stringMatching(/^2 resources are replaced because .*\nFix: /),
          certain: true,
          resources: [
            { urn: urnOf(BUCKET, "invoices"), op: "replace", holdsData: true },
            { urn: urnOf(TOPIC, "alerts"), op: "replace", holdsData: false },
          ],
        },
      ],
    });
  });

  test("puts the worst first", async () => {
    const { stdout } = await why(
      eventsOf([changed(urnOf(TOPIC, "a")), step("delete", urnOf(BUCKET, "b")), ...LOST_REGION]),
    );
    expect(stdout.match(/^\S.*/gm)).toEqual(
      [/provider/, /Bucket "b"/, /Topic "a"/].map((each) => expect.stringMatching(each)),
    );
  });

  test.each([
    ["a provider", [LOST_REGION[0], ...many(1000, (n) => onProvider(urnOf(BUCKET, `b${n}`)))]],
    ["one input", many(1000, (n) => changed(urnOf(BUCKET, `b${n}`)))],
    ["leaving the program", many(1000, (n) => step("delete", urnOf(BUCKET, `b${n}`)))],
  ])("tells a thousand resources with %s as their cause in one short paragraph", async (_, steps) => {
    const lines = (await why(eventsOf(steps))).stdout.trimEnd().split("\n");
    expect(lines[0]).toMatch(/^1000 resources are /);
    expect(lines).toContain("  and 993 more, of which 993 hold data. --format json lists them all.");
    expect(lines.length).toBeLessThan(12);
  });

  test("in Markdown fits a comment, and says what it leaves out", async () => {
    const steps = many(3000, (n) => changed(urnOf(BUCKET, `${"ü".repeat(500)}${n}`), `key${n % 500}`));
    const { stdout } = await why(digestOf(steps), ["--format", "markdown"]);
    expect(stdout.length).toBeLessThan(64_000);
    expect(stdout).toMatch(/\nAnd \d+ more causes, of \d+ resources/);
  });

  test("keeps a name as text in every format", async () => {
    const name = "``` @team <b>\x1b[2J\n::error::x ##[y] \u202e";
    const plan = digestOf([changed(urnOf(BUCKET, name), name)]);
    for (const format of ["text", "markdown", "json"]) {
      const { stdout } = await why(plan, ["--format", format]);
      expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]|##\[/u);
      expect(stdout).not.toMatch(/^\s*::/m);
    }
    const { stdout } = await why(plan, ["--format", "markdown"]);
    expect(stdout.replace(/^(`{4,})text\n[^]*?\n\1$|^(`{4,}) .* \2$/gm, "")).not.toContain("@team");
  });

  test("of a preview that failed has its error, and what it planned so far", async () => {
    const diagnostics = [{ severity: "error", message: "error: unable to replace resource\nas it is protected\n" }];
    const result = await why(digestOf([changed(urnOf(BUCKET, "b"))], { diagnostics }), ["--fail-on", "never"]);
    expect(result).toEqual({
      status: 2,
      stderr: "error: unable to replace resource\n  as it is protected\n",
      stdout: expect.stringMatching(/^1 resource is replaced[^]*may replace or delete more/),
    });
  });
});

describe("a saved plan", () => {
  const [events, digest] = [eventsOf(LOST_REGION), digestOf(LOST_REGION)];

  test.each([
    ["a byte order mark", (text) => `\ufeff${text}`],
    ["Windows line endings", (text) => text.replaceAll("\n", "\r\n")],
    ["UTF-16, as PowerShell writes it", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["blank lines around it", (text) => `\n\n${text}\n\n`],
    ["no last line break", (text) => text.trimEnd()],
  ])("reads the same with %s", async (_, save) => {
    for (const plan of [events, digest]) expect(await why(save(plan))).toEqual(await why(plan));
  });

  test("reads the same on one line", async () => {
    expect(await why(JSON.stringify(JSON.parse(digest)))).toEqual(await why(digest));
  });

  test.each([
    ["nothing", "", "is empty"],
    ["half a --json", digest.slice(0, digest.length / 2), "is cut off"],
    ["half an event", events.slice(0, -5), "is cut off"],
    ["events without their end", events.split("\n").slice(0, 3).join("\n"), "is cut off"],
    ["a stray line", events.replace("\n", "\nwarning: hello\n"), "other than one whole event in line 2"],
    ["two previews", digest + digest, "goes on after the end"],
    ["two event logs", events + events, "holds more than one run"],
    ["state", '{"version": 3, "deployment": {}}', "is a stack's state"],
    ["an update plan", '{"manifest": {}}', "--save-plan"],
    ["a preview's text", "Previewing update (prod):\n", "is a preview's text"],
    ["other JSON", '{"name": "shop"}', "JSON of another kind"],
    ["other JSON with a config", '{"config": {}}', "holds no step"],
    ["steps of another kind", '{"steps": [{"run": "make"}]}', "not in the form that Pulumi writes"],
    ["a picture", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0]), "does not start with JSON"],
  ])("with %s is an error that names the cause", async (_, plan, words) => {
    expect(await why(plan)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(`^error: plan: .*${words}`),
    });
  });

  test("that is missing is an error in the JSON too", async () => {
    const { status, stdout } = await run(writeTree({}), ["why", "--input", "gone.json", "--format", "json"]);
    expect([status, JSON.parse(stdout).errors]).toEqual([2, [{ message: "gone.json: no such file or folder" }]]);
  });
});

test.each([
  [["--format", "md"], 'There is no format "md"'],
  [["--fail-on", "all"], 'There is no --fail-on value "all"'],
  [["--refresh"], "Flags for the preview go after --"],
  [["--input", "plan", "--", "--refresh"], "--input runs no preview"],
  [["--", "--event-log", "x"], "--event-log"],
  [[], "there is no `pulumi` on the PATH"],
])("why %j exits 2", async (args, words) => {
  const result = await run(writeTree({}), ["why", ...args], { env: { PATH: "" } });
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
});
