// What `run` hands to a stand-in for `pulumi`. test/engine/run.test.ts has the real one.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeTree } from "../harness/tree";
import { BIN, ROOT } from "./command";

const ECHO = `#!/bin/sh\nprintf '%s\\n' "$@"\n`;
const PACK = ["--policy-pack", ROOT];

function machine(files = {}, pulumi = ECHO) {
  const root = writeTree({
    "bin/pulumi": pulumi,
    "first/pulumi": "",
    "app/Pulumi.yaml": "name: app\nruntime: nodejs\n",
    ...files,
  });
  chmodSync(join(root, "bin/pulumi"), 0o755);
  const env = {
    PATH: [`${root}/first`, `${root}/link`, `${root}/bin`, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
  };
  const start = (command, args, more = {}) =>
    spawnSync(command, args, { cwd: root, encoding: "utf8", timeout: 60_000, ...more, env: { ...env, ...more.env } });
  const run = (args, more?) => start(process.execPath, [BIN, "run", ...args], more);
  return { root, env, start, run, passed: (args, more?) => run(args, more).stdout.split("\n").slice(0, -1) };
}

describe("the pack", () => {
  const { root, passed } = machine({
    "own/safe-providers.json": "{}",
    "own/app/Pulumi.yaml": "name: app\n",
    "own/app/src/safe-providers.json": "{}",
  });
  const config = ["--policy-pack-config", join(root, "own/safe-providers.json")];
  const none = ["--policy-pack-config", '""'];

  test.each([
    [["preview"], PACK],
    [["pre", "--diff"], PACK],
    [["update", "-m", "--help"], PACK],
    [["watch"], PACK],
    [["--color", "never", "-Q", "up"], PACK],
    [
      ["-C", "own/app", "up"],
      [...PACK, ...config],
    ],
    [
      ["up", "--cwd=own/app/src"],
      [...PACK, ...config],
    ],
    [["up", "--config", "a=b"], PACK],
    [["up", "--policy-pack", "mine"], PACK],
    [
      ["up", "--policy-pack", "mine", "--policy-pack-config", "mine.json"],
      [...PACK, ...none],
    ],
    [
      ["up", "-C", "own/app", "--policy-pack=a,b"],
      [...PACK, ...none, ...none, ...config],
    ],
    [["up", ...PACK], []],
    [["up", "-C", "own/app", ...PACK], config],
    [["up", "--help"], []],
    [["up", "-h"], []],
    [["help", "up"], []],
    [["stack", "select", "up"], []],
    [["--color", "up", "version"], []],
    [["config", "set", "key", "--", "two words $HOME"], []],
    [[], []],
  ])("%j gains %j", (args, added) => {
    expect(passed(args).filter(Boolean)).toEqual([...args, ...added]);
  });

  test("goes before --", () => {
    expect(passed(["up", "--", "template"])).toEqual(["up", ...PACK, "--", "template"]);
  });

  test("takes its config from --config, quoted for Pulumi if need be", () => {
    expect(passed(["--config", "a,b.json", "up"])).toEqual([
      "up",
      ...PACK,
      "--policy-pack-config",
      `"${root}/a,b.json"`,
    ]);
  });

  test("keeps packs and the folder from Pulumi's variables", () => {
    const env = { PULUMI_OPTION_POLICY_PACK: "mine", PULUMI_OPTION_CWD: "own/app" };
    expect(passed(["up"], { env })).toEqual(["up", "--policy-pack", "mine", ...PACK, ...none, ...config]);
  });

  test("is left out of a remote run, with a warning", () => {
    expect(machine().run(["up", "--remote"])).toMatchObject({
      stdout: "up\n--remote\n",
      stderr: expect.stringContaining("cannot guard"),
    });
  });
});

test("input, both outputs and the exit code are passed through", () => {
  const { run } = machine({}, "#!/bin/sh\ncat; echo warned >&2; exit 255\n");
  expect(run(["stack", "import"], { input: "state" })).toMatchObject({
    status: 255,
    stdout: "state",
    stderr: "warned\n",
  });
});

test("--help gives ours, and then Pulumi's", () => {
  expect(machine().run(["--help"]).stdout).toMatch(/^Usage: safe-providers run[^]*\n--help\n$/);
});

test("without a pulumi it exits 2", () => {
  expect(machine().run(["up"], { env: { PATH: "" } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no `pulumi`"),
  });
});

describe("installed as pulumi, it starts the real one", () => {
  test("as a link", () => {
    const { root, start } = machine({ "link/keep": "" });
    chmodSync(BIN, 0o755);
    symlinkSync(BIN, join(root, "link/pulumi"));
    expect(start("pulumi", ["up"]).stdout).toBe(["up", ...PACK, ""].join("\n"));
  });

  test.each([
    ["that names the command", `exec safe-providers run "$@"`],
    ["that does not", `exec node '${BIN}' run "$@"`],
  ])("as a script %s", (_, line) => {
    const { root, start } = machine({ "first/pulumi": `#!/bin/sh\n${line}\n` });
    for (const file of [BIN, join(root, "first/pulumi")]) chmodSync(file, 0o755);
    symlinkSync(BIN, join(root, "first/safe-providers"));
    expect(start("pulumi", ["up"]).stdout).toBe(["up", ...PACK, ""].join("\n"));
    expect(start("pulumi", ["version"]).stdout).toBe("version\n");
  });
});

describe("a signal", () => {
  // Pulumi takes a second interrupt as the order to stop at once, so each must arrive exactly once.
  const COUNTING = `#!/usr/bin/env node
let interrupts = 0;
process.on("SIGINT", () => console.log("interrupt", ++interrupts));
process.on("SIGTERM", () => setTimeout(() => process.exit(interrupts), 500));
setTimeout(() => process.exit(99), 60000);
console.log("ready");`;

  test.each([
    ["the command alone", 1],
    ["its whole process group", -1],
  ])("to %s reaches Pulumi once", async (_, sign) => {
    const { env } = machine({}, COUNTING);
    const child = spawn(process.execPath, [BIN, "run", "logs"], { env, detached: true });
    await once(child.stdout, "data");
    process.kill(sign * child.pid!, "SIGINT");
    await once(child.stdout, "data");
    await new Promise((resolve) => setTimeout(resolve, 500));
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([1, null]);
  });

  test("that ends Pulumi ends the command in the same way", () => {
    expect(machine({}, "#!/bin/sh\nkill -INT $$\n").run(["logs"]).signal).toBe("SIGINT");
  });
});
