import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CouldNotTell } from "../../src/model/could-not-tell";
import { readState } from "../../src/state/read-state";
import { readToCompare } from "../../src/state/read-to-compare";
import { exportOf, provider, resource, secret } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";

const aws = provider("aws", "main", { region: "us-east-1", version: "7.48.0", token: secret("x") });
const EXPORT = exportOf({
  deployed: [resource("aws:s3/bucket:Bucket", "lögs", { key: "hunter2" }, { provider: aws })],
});

/** Reads state through a stand-in for the CLI, which is a shell script. */
async function read(script: string, env = {}, text = EXPORT) {
  const cwd = writeTree({ pulumi: `#!/bin/sh\n${script}\n`, "export.json": text });
  chmodSync(join(cwd, "pulumi"), 0o755);
  const pulumi = { executable: join(cwd, "pulumi"), cwd, env: { PATH: process.env.PATH, ...env } };
  return { state: await readState(pulumi, "acme/app/dev"), written: (name) => readFileSync(join(cwd, name), "utf8") };
}

test("keeps names, types, versions and targets, and no other value", async () => {
  const { state } = await read("cat export.json");
  const [bucket] = state.resources.values();
  expect(bucket).toMatchObject({
    urn: expect.stringMatching(/::lögs$/),
    provider: { version: "7.48.0", places: { region: { marks: [{ value: "us-east-1" }] } } },
  });
  expect(JSON.stringify({ ...bucket, provider: bucket.provider.places })).not.toContain("hunter2");
});

test("passes no flag, and no variable, that would decrypt or write anything", async () => {
  const env = { PULUMI_OPTION_SHOW_SECRETS: "true", PULUMI_CONFIG: "hunter2", PULUMI_ACCESS_TOKEN: "kept" };
  const { written } = await read('echo "$@" > args; env > env; cat export.json', env);
  expect(written("args")).toBe("stack export --stack acme/app/dev --non-interactive\n");
  expect(written("env")).toMatch(/^(?!.*(SHOW_SECRETS|hunter2)).*TOKEN=kept/s);
});

test.each([
  '{"version":3}',
  '{"version":3,"deployment":null}',
  '{"version":3,"deployment":{"resources":null}}',
  '{"version":4,"features":["views"],"deployment":{}}\n',
])("%s is a stack with nothing deployed", async (text) => {
  expect((await read("cat export.json", {}, text)).state.resources.size).toBe(0);
});

test.each([
  ["a failure", "echo 'warning: old' >&2; echo 'error: not logged in' >&2; exit 255", /failed: not logged in$/],
  ["a failure after the output", "cat export.json; exit 1", /failed: exit code 1/],
  [
    "a URL with a password",
    "echo 'error: open pg://me:hunter2@db/s?key=hunter2' >&2; exit 1",
    /open pg:\/\/…db\/s\?…$/,
  ],
  [
    "a password with a slash",
    `echo 'error: parse "pg://me:hun/ter2@db": invalid port ":hun" after host' >&2; exit 1`,
    /^(?!.*(hun|ter2)).*db/,
  ],
  ["an export that is cut off", "head -c 300 export.json", /cut off/],
  ["no output", "true", /cut off/],
  ["other text", "echo '{\"version\":3,hunter2}'", /is not valid JSON$/],
  ["other JSON", "echo '{}'", /no format version/],
  ["a newer format", 'echo \'{"version":5,"deployment":{}}\'', /format version 5.*Upgrade/],
  ["a resource without a URN", 'echo \'{"version":3,"deployment":{"resources":[{}]}}\'', /without a valid URN/],
])("%s gives its cause", async (_name, script, cause) => {
  const { state } = await read(script);
  expect(state).toBeInstanceOf(CouldNotTell);
  expect(state.message).toMatch(cause);
});

test("a missing CLI gives its cause", async () => {
  const cwd = writeTree({});
  expect((await readState({ executable: "pulumi", cwd, env: { PATH: cwd } }, "dev")).message).toBe(
    "no `pulumi` was found",
  );
});

test("an export that hangs is ended", async () => {
  const { state, written } = await read("echo $$ > pid; exec sleep 600", { SAFE_PROVIDERS_STATE_TIMEOUT: "1" });
  expect(state.message).toContain("printed nothing for 1 s");
  const isAlive = () => {
    try {
      return process.kill(Number(written("pid")), 0);
    } catch {
      return false;
    }
  };
  while (isAlive()) await new Promise((resolve) => setTimeout(resolve, 20));
  expect(isAlive()).toBe(false);
});

describe("for a guard", () => {
  /** Gives the state, and the arguments of each export. */
  async function readForGuard(script: string, text = EXPORT) {
    const cwd = writeTree({ pulumi: `#!/bin/sh\necho "$4 $5" >> calls\n${script}\n`, "export.json": text });
    chmodSync(join(cwd, "pulumi"), 0o755);
    const state = await readToCompare(
      { executable: join(cwd, "pulumi"), cwd, env: { PATH: process.env.PATH } },
      "acme/app/dev",
    );
    return {
      state,
      calls: readFileSync(join(cwd, "calls"), "utf8").replaceAll(" --non-interactive", "").trim().split("\n"),
    };
  }

  test("a failed export is tried again, and credentials are no reason to decrypt", async () => {
    const { state, calls } = await readForGuard("[ -e failed ] && exec cat export.json; touch failed; exit 1");
    expect([state.resources.size, calls]).toEqual([1, ["acme/app/dev", "acme/app/dev"]]);
  });

  test("an export that keeps failing is given up", async () => {
    const { state, calls } = await readForGuard("exit 1");
    expect([state instanceof CouldNotTell, calls.length]).toEqual([true, 3]);
  });

  test("a secret target is decrypted", async () => {
    const deployed = [
      resource("gcp:a/b:B", "b", {}, { provider: provider("gcp", "main", { project: secret("shop") }) }),
    ];
    const { state, calls } = await readForGuard("cat export.json", exportOf({ deployed }, true));
    expect(calls).toEqual(["acme/app/dev", "acme/app/dev --show-secrets"]);
    expect(state.providers[0].places.project.marks).toEqual([{ kind: "value", value: "shop", isSecret: true }]);
  });
});
