import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Progress } from "../../src/cli/progress";
import { render as markdown } from "../../src/report/fleet/markdown";
import { render as text } from "../../src/report/fleet/text";
import { BIN, run } from "../cli/command";
import { fleet, inRegion, on } from "../harness/fleet";
import { isRunning, survivors } from "../harness/processes";

const command = ({ root, env }, args, more = {}) => run(root, args, { env: { ...env, ...more } });

test("survey, pin and survey again: the output and the exit codes", async () => {
  const rotating = { type: "time:index/rotating:Rotating", name: "key", inputs: { rotationDays: 1, rotationHours: 2 } };
  const all = fleet({ "shop/prod": [inRegion("us-east-1", 2), on("time", {}, 1, rotating)], "shop/dev": [] });
  expect(await command(all, ["survey"])).toEqual({
    status: 1,
    stderr: "",
    stdout: `unpinned  shop/prod
            aws:region: 2 resources in us-east-1, not pinned
            advisory time-rotation-single-unit: Rotating "key" sets rotationDays and rotationHours, but only rotationHours counts.
empty     shop/dev

2 stacks: 1 unpinned, 1 empty. 1 finding: 1 advisory.
\`safe-providers pin\` shows the lines that pin each unpinned stack to where it is deployed.
\`--format json\` has every finding with its fix, and \`safe-providers explain POLICY\` says why it matters.
`,
  });
  const lines = "shop/Pulumi.prod.yaml (shop/prod)\n+   aws:region: us-east-1\n\n";
  expect(await command(all, ["pin"])).toEqual({
    status: 1,
    stderr: "",
    stdout: `${lines}With --write, this adds 1 line to 1 file.\n`,
  });
  expect(await command(all, ["pin", "--write"])).toEqual({
    status: 0,
    stderr: "",
    stdout: `${lines}Added 1 line to 1 file.\n`,
  });
  const { status, stdout } = await command(all, ["survey", "--stack", "prod", "--format", "json"]);
  expect([status, JSON.parse(stdout)]).toEqual([
    0,
    {
      version: 1,
      errors: [],
      stacks: [
        {
          project: "shop",
          stack: "prod",
          folder: "shop",
          verdict: "pinned",
          resources: 3,
          targets: [{ key: "aws:region", deployed: "us-east-1", pinned: "us-east-1", resources: 2 }],
          findings: [
            {
              policy: "time-rotation-single-unit",
              level: "advisory",
              message: expect.any(String),
              urn: expect.any(String),
            },
          ],
        },
      ],
    },
  ]);
});

test("a mandatory finding makes survey exit 1, and a config that is not valid 2", async () => {
  const all = fleet(
    { "a/dev": [on("tls", {})] },
    { "on.json": '{ "no-default-providers": { "enforcementLevel": "mandatory", "allow": [] } }', "bad.json": "[]" },
  );
  expect((await command(all, ["survey", "--config", "on.json"])).status).toBe(1);
  const { status, stdout } = await command(all, ["survey", "--config", "bad.json", "--format", "json"]);
  expect([status, JSON.parse(stdout).errors.length]).toEqual([2, 1]);
});

test("without a CLI, one error names the stacks and the cause", async () => {
  const all = fleet({ "a/dev": [] }, { "a/Pulumi.dev.yaml": "", "a/Pulumi.prod.yaml": "" });
  const { status, stderr } = await command(all, ["pin", "--write"], { PATH: all.root });
  expect(status).toBe(2);
  expect(stderr).toContain("error: a/dev, a/prod: the state could not be read: no `pulumi` was found\n");
});

test("names from state stay text, on a terminal and in Markdown", () => {
  const name = "\x1b[2J `x` | <img> @all";
  const findings = [{ policy: "p", level: "advisory", message: name, urn: name }];
  const stack = {
    project: name,
    stack: "dev",
    verdict: "unread",
    failure: `a\n# ${name}`,
    resources: 1,
    targets: [],
    findings,
  };
  const survey = { stacks: [stack], errors: [{ message: name }] };
  expect(text(survey)).not.toMatch(/(?!\n)\p{Cc}|^#/mu);
  const span = "\\x1b[2J `x` \\x7c \\x3cimg> @all";
  expect(markdown(survey).split("\n")).toEqual(
    expect.arrayContaining([
      `| unread | \`\` ${span}/dev \`\` | 1 | \`\` a\\x0a# ${span} \`\` |`,
      `- \`\` ${span} \`\``,
    ]),
  );
});

test("the progress bar shows on a terminal only", () => {
  const drawn = (isTTY) => {
    const write = jest.fn();
    new Progress({ isTTY, write }).readStacks(50, 200);
    return write.mock.calls.flat();
  };
  const env = jest.replaceProperty(process, "env", { TERM: "xterm" });
  expect([drawn(true), drawn(false)]).toEqual([["\r\x1b[K[######..................] 50 of 200 stacks read"], []]);
  env.restore();
});

describe("a wrapper's child that hangs is ended", () => {
  const hanging = (report) =>
    fleet({ "a/dev": [] }, {}, { "states/organization/a/dev.sh": `sleep 60 & echo $! > ${report}; wait` });

  test("on a time-out", async () => {
    const all = hanging("pid");
    const { status, stderr } = await command(all, ["survey"], { SAFE_PROVIDERS_STATE_TIMEOUT: "1" });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: a\/dev: .*printed nothing for 1 s/)]);
    expect(await survivors([readFileSync(join(all.home, "pid"), "utf8")])).toEqual([]);
  });

  test("on Ctrl-C", async () => {
    const all = hanging("pipe");
    spawnSync("mkfifo", [join(all.home, "pipe")]);
    const child = spawn(process.execPath, [BIN, "survey"], { cwd: all.root, env: all.env });
    const pid = await readFile(join(all.home, "pipe"), "utf8");
    expect(isRunning(pid)).toBe(true);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([130, null]);
    expect(await survivors([pid])).toEqual([]);
  });
});
