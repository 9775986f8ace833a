// Faults of kubectl, played by a shell script. test/cluster/ runs the real one.
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CouldNotTell } from "../../src/model/could-not-tell";
import { holdsAny, lookUp } from "../../src/state/kubectl";
import { survivors } from "../harness/processes";
import { writeTree } from "../harness/tree";

const uid = (digit) => `${digit}0000000-0000-0000-0000-000000000000`;
const OBJECTS = ["a", "b"].map((name) => ({ apiVersion: "v1", kind: "Secret", name, uid: uid(name) }));
const INLINE = { kubeconfig: "users:\n- user: { token: hunter2 }\n" };
const missing = (name) => `echo 'Error from server (NotFound): secrets "${name}" not found' >&2`;

async function ask(script, props = {}, env = {}) {
  const dir = writeTree(script === undefined ? {} : { kubectl: `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n` });
  if (script !== undefined) chmodSync(join(dir, "kubectl"), 0o755);
  const PATH = script === undefined ? dir : `${dir}:/usr/bin:/bin`;
  const answer = holdsAny(await lookUp(props, OBJECTS, { env: { PATH, ...env }, dir }), OBJECTS);
  return { answer, dir, written: (name) => readFileSync(join(dir, name), "utf8") };
}

test.each([
  ["one object is there", `echo ${uid("b")}; ${missing("a")}; exit 1`, true],
  ["one is there and the other is forbidden", `echo ${uid("a")}; echo 'Error from server (Forbidden): no' >&2`, true],
  ["one is missing and the other has another UID", `echo ${uid("c")}; ${missing("a")}; exit 1`, false],
])("%s", async (_name, script, holds) => {
  expect((await ask(script)).answer).toBe(holds);
});

describe.each([{}, INLINE])("with the inputs %j, it could not tell when kubectl", (props) => {
  test.each([
    ["is missing", undefined, "no `kubectl` was found"],
    ["crashes", "kill -SEGV $$", "crashed"],
    ["prints nothing", "true", "did not say"],
    ["prints nonsense", "echo hunter2; echo hunter2 >&2", "did not say"],
    ["prints without end", "exec yes", "far too much"],
    [
      "is refused one object",
      `${missing("a")}; echo 'Error from server (Forbidden): no' >&2`,
      "does not let this user",
    ],
    [
      "meets another web server",
      "echo 'Error from server (NotFound): the server could not find it' | tee /dev/stderr >&2",
      "did not say",
    ],
  ])("%s", async (_name, script, cause) => {
    const { answer } = await ask(script, props);
    expect(answer).toBeInstanceOf(CouldNotTell);
    expect(answer.message).toMatch(new RegExp(`^(?!.*hunter2).*${cause}`));
  });

  test("hangs, and then no process is left", async () => {
    const { answer, written } = await ask('sleep 600 & echo "$$ $!" > pids; wait', props, {
      SAFE_PROVIDERS_ASK_TIMEOUT: "2",
    });
    expect(answer.message).toContain("took more than 2 s");
    expect(await survivors(written("pids").trim().split(" "))).toEqual([]);
  });
});

test("a kubeconfig goes through a pipe, and neither it nor the stack's secrets into arguments or variables", async () => {
  const script = 'echo "$@" > args; env > env; [ -p "$2" ] && cat "$2" > piped; cat > input';
  const { written } = await ask(script, { ...INLINE, context: "--raw=$(id)" }, { PULUMI_CONFIG: "hunter2" });
  expect(written("piped")).toBe(INLINE.kubeconfig);
  expect(written("args") + written("env")).not.toContain("hunter2");
  expect(written("args")).toContain(" --context=--raw=$(id)");
  expect(
    written("input")
      .split("\n")
      .map((line) => JSON.parse(line).metadata.name),
  ).toEqual(["a", "b"]);
});

test("SAFE_PROVIDERS_OFFLINE=1 starts no kubectl", async () => {
  const { answer, dir } = await ask("touch ran", {}, { SAFE_PROVIDERS_OFFLINE: "1" });
  expect([answer instanceof CouldNotTell, existsSync(join(dir, "ran"))]).toEqual([true, false]);
});

test("a kubeconfig that is one line and names no file stays off the command line", async () => {
  const { answer, dir } = await ask("touch ran", { kubeconfig: "aHVudGVyMg==" });
  expect([answer instanceof CouldNotTell, existsSync(join(dir, "ran"))]).toEqual([true, false]);
});
