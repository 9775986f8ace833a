import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { diagnoseProxy, proxyWarning } from "../../src/doctor/proxy";
import { readProject } from "../../src/project/project-file";
import { writeTree } from "../harness/tree";
import { ROOT, run } from "./command";

const PROXY = { https_proxy: "http://proxy.example:3128" };
const NODE = { "Pulumi.yaml": "name: shop\nruntime: nodejs\n" };
const PYTHON = { "Pulumi.yaml": "name: shop\nruntime:\n  name: python\n  options:\n    virtualenv: venv\n" };

const grpcJs = (version: string, under = "") => ({
  [`${under}node_modules/@grpc/grpc-js/package.json`]: JSON.stringify({ version }),
});
const grpcio = (version: string) => ({ [`venv/lib/python3.12/site-packages/grpcio-${version}.dist-info/RECORD`]: "" });
const projectOf = (files: Record<string, string>) => readProject(join(writeTree(files), "Pulumi.yaml"));

describe("the proxy verdict", () => {
  const programs = [
    projectOf({ ...NODE, ...grpcJs("1.12.7") }),
    projectOf({ ...NODE, ...grpcJs("1.13.0") }),
    projectOf({ ...PYTHON, ...grpcio("1.54.3") }),
    projectOf({ ...PYTHON, ...grpcio("1.55.3") }),
  ];

  test.each([
    [{}, "error error error error"],
    [{ no_proxy: "a.example,127.0.0.1" }, "ok ok ok ok"],
    [{ no_proxy: "127.0.0.0/8" }, "error ok error ok"],
    [{ no_proxy: "10.0.0.0/8" }, "error error error error"],
    [{ no_proxy: "a.example, 127.0.0.1" }, "error error error ok"],
    [{ no_proxy: "a.example," }, "error ok error error"],
    [{ no_proxy: "localhost,*" }, "error error error error"],
    [{ NO_PROXY: "127.0.0.1" }, "error error error error"],
    [{ no_proxy: "127.0.0.1", no_grpc_proxy: "a.example" }, "error error error error"],
    [{ no_proxy: "127.0.0.1", no_grpc_proxy: "" }, "ok ok error error"],
    [{ grpc_proxy: "" }, "error error ok ok"],
    [{ https_proxy: "http://me:100%@proxy.example", no_proxy: "127.0.0.1" }, "error error ok ok"],
    [{ https_proxy: "http://me:100%25@proxy.example", no_proxy: "127.0.0.1" }, "ok ok ok ok"],
    [{ https_proxy: "proxy.example:3128" }, "ok ok ok ok"],
    [{ https_proxy: "socks5://proxy.example", http_proxy: "http://proxy.example" }, "ok ok ok ok"],
    [{ https_proxy: undefined, HTTPS_PROXY: "http://proxy.example" }, "ok ok ok ok"],
  ])("with %j", (env, verdicts) => {
    expect(programs.map((program) => diagnoseProxy({ ...PROXY, ...env }, program).status).join(" ")).toBe(verdicts);
  });

  test.each([
    [{}, "127.0.0.1"],
    [{ no_proxy: "localhost, .corp.example," }, "localhost, .corp.example,127.0.0.1"],
    [{ NO_PROXY: "*.corp.example" }, "*.corp.example,127.0.0.1"],
    [{ no_proxy: 'a"$b`c' }, 'a"$b`c,127.0.0.1'],
    [{ no_proxy: "a.example", no_grpc_proxy: "b.example" }, "b.example,127.0.0.1", "no_grpc_proxy"],
  ])("the fix for %j keeps the entries and satisfies every version", (env, ...[value, variable = "no_proxy"]) => {
    const fix = /^Fix: (.*)$/m.exec(proxyWarning({ ...PROXY, ...env }, undefined) ?? "")?.[1];
    const shell = spawnSync("/bin/sh", ["-c", `${fix}; printf %s "$${variable}"`], { env, encoding: "utf8" });
    expect(shell.stdout).toBe(value);
    for (const program of programs)
      expect(proxyWarning({ ...PROXY, ...env, [variable]: value }, program)).toBe(undefined);
  });

  const lock = JSON.stringify({
    lockfileVersion: 3,
    packages: { "node_modules/@grpc/grpc-js": { version: "1.12.7" } },
  });
  const sdk = { "node_modules/@pulumi/pulumi/package.json": "{}", ...grpcJs("1.12.7", "node_modules/@pulumi/pulumi/") };

  test.each([
    [
      "the installed version over the locked",
      { ...NODE, ...grpcJs("1.14.0"), "package-lock.json": lock },
      "ok",
      "1.14.0",
    ],
    ["the SDK's own copy", { ...NODE, ...grpcJs("1.14.0"), ...sdk }, "error", "1.12.7 (installed)"],
    ["a locked version", { ...NODE, "package.json": "{}", "package-lock.json": lock }, "error", "1.12.7 (locked)"],
    ["a pinned grpcio", { ...PYTHON, "requirements.txt": "grpcio==1.51.3\n" }, "error", "grpcio 1.51.3 (locked)"],
    ["no version", NODE, "warning", "is unknown"],
    ["a broken lock file", { ...NODE, "package-lock.json": "{" }, "warning", "is unknown"],
    ["a Go program", { "Pulumi.yaml": "name: shop\nruntime: go\n" }, "ok", "only Node.js, Python and .NET"],
  ])("goes by %s", (_, files, status, words) => {
    const diagnosis = diagnoseProxy({ ...PROXY, no_proxy: "127.0.0.0/8" }, projectOf(files));
    expect(diagnosis).toEqual({ status, message: expect.stringContaining(words) });
  });

  test("follows pnpm's links to the SDK's copy", () => {
    const store = "node_modules/.pnpm/sdk/";
    const program = projectOf({ ...NODE, [`${store}node_modules/sdk/package.json`]: "{}", ...grpcJs("1.9.6", store) });
    mkdirSync(join(program.dir, "node_modules/@pulumi"));
    symlinkSync(join(program.dir, store, "node_modules/sdk"), join(program.dir, "node_modules/@pulumi/pulumi"));
    expect(proxyWarning(PROXY, program)).toContain("1.9.6 (installed)");
  });

  test.each(["", "127.0.0.1", "127.0.0.0/8", "a.example, 127.0.0.1", "localhost,*", "a.example,", "0.0.0.0/0"])(
    "agrees with where the real grpc-js connects for no_proxy=%j",
    async (no_proxy) => {
      const servers = [createServer(), createServer()].map((server) => server.listen(0, "127.0.0.1"));
      await Promise.all(servers.map((server) => once(server, "listening")));
      const [engine, proxy] = servers.map((server) => `127.0.0.1:${(server.address() as AddressInfo).port}`);
      const env = { http_proxy: `http://${proxy}`, no_proxy };
      const script = `const grpc = require("@grpc/grpc-js");
        new grpc.Client("${engine}", grpc.credentials.createInsecure()).waitForReady(Date.now() + 60000, () => {});`;
      const client = spawn(process.execPath, ["-e", script], { cwd: ROOT, env, stdio: "ignore" });
      const reached = await Promise.race(
        servers.map((server, index) => once(server, "connection").then(([socket]) => socket.destroy() && index)),
      );
      client.kill();
      for (const server of servers) server.close();
      expect(diagnoseProxy(env, { ...projectOf(NODE), dir: ROOT }).status).toBe(["ok", "error"][reached]);
    },
  );
});

describe("the proxy verdict for .NET", () => {
  const dotnet = projectOf({ "Pulumi.yaml": "name: shop\nruntime: dotnet\n" });
  const url = "http://me:hunter2@proxy.example:3128";

  test.each([
    [{ http_proxy: url }, "http_proxy"],
    [{ HTTP_PROXY: url, all_proxy: url }, "HTTP_PROXY"],
    [{ HTTP_PROXY: url, GATEWAY_INTERFACE: "CGI/1.1" }, undefined],
    [{ http_proxy: "", all_proxy: "socks5://proxy.example:1080" }, "all_proxy"],
    [{ http_proxy: "http://proxy.example:port", ALL_PROXY: "proxy.example:3128" }, "ALL_PROXY"],
    [{ http_proxy: "HTTPS://[::1]:3128/" }, "http_proxy"],
    [{ https_proxy: url, HTTPS_PROXY: url, grpc_proxy: url }, undefined],
    [{ http_proxy: url, no_proxy: "a.example, 127.0.0.1 " }, undefined],
    [{ http_proxy: url, NO_PROXY: "127.0.0.1" }, undefined],
    [{ http_proxy: url, no_proxy: ".0.0.1" }, undefined],
    [{ http_proxy: url, no_proxy: "", NO_PROXY: "127.0.0.1" }, "http_proxy"],
    [{ http_proxy: url, no_grpc_proxy: "127.0.0.1" }, "http_proxy"],
    [{ http_proxy: url, no_proxy: "localhost,*,127.0.0.0/8,0.0.1,127.0.0.1:80," }, "http_proxy"],
  ])("with %j", (env, variable) => {
    const { status, message } = diagnoseProxy(env, dotnet);
    expect([status, /to the proxy in (\w+)/.exec(message)?.[1]]).toEqual([variable ? "error" : "ok", variable]);
    expect(message).not.toContain("hunter2");
  });

  test("the fix keeps NO_PROXY's entries, and ends the pack's warning", () => {
    const env = { HTTP_PROXY: url, NO_PROXY: ".corp.example" };
    expect(proxyWarning(env, dotnet)).toContain('Fix: export no_proxy=".corp.example,127.0.0.1"');
    expect(proxyWarning({ ...env, no_proxy: ".corp.example,127.0.0.1" }, dotnet)).toBe(undefined);
  });

  test("is a warning without a project, and is not held against another language", () => {
    const verdicts = [undefined, projectOf(NODE)].map((project) => diagnoseProxy({ HTTP_PROXY: url }, project).status);
    expect(verdicts).toEqual(["warning", "ok"]);
  });
});

describe("safe-providers doctor", () => {
  /** A stand-in for the CLI, which answers only with its update check off. */
  function doctor(version: string | undefined, env: Record<string, string>, files = { ...NODE, ...grpcJs("1.13.0") }) {
    const script = `#!/bin/sh\n[ "$* $PULUMI_SKIP_UPDATE_CHECK" = "version true" ] && echo ${version}\n`;
    const root = writeTree({ ...files, "src/keep": "", ...(version && { "bin/pulumi": script }) });
    if (version) chmodSync(join(root, "bin/pulumi"), 0o755);
    return run(join(root, "src"), ["doctor"], { env: { ...env, PATH: join(root, "bin") } });
  }

  test("reports a proxy and an old CLI", async () => {
    const { status, stdout } = await doctor("v3.125.0", { ...PROXY, no_proxy: "localhost" });
    expect(status).toBe(1);
    expect(stdout).toMatchInlineSnapshot(`
     "Proxy: error
       gRPC will send the program's calls to the Pulumi engine, at 127.0.0.1, to the proxy in https_proxy.
       The program then dies while it registers its stack.
       This is based on the program's @grpc/grpc-js 1.13.0 (installed).
       Fix: export no_proxy="localhost,127.0.0.1"
       Only 127.0.0.1 itself, with no space around it, works in every version. localhost, * and NO_PROXY do not.

     Pulumi CLI: warning
       Version 3.125.0 is old enough for known hazards.
       Before 3.151.0, moving resources to an explicit provider, or renaming it with no alias, replaces them.
       Before 3.252.0, a leftover \`import\` option whose ID differs from the stored one can delete the resource.
       Fix: upgrade the Pulumi CLI to 3.252.0 or later.

     This shell and the stack: warning
       They were not compared: \`pulumi stack ls\` failed: exit code 1.
     "
    `);
  });

  test.each([
    ["v3.150.0", "warning", ["3.151.0", "3.252.0"]],
    ["v3.151.0", "warning", ["3.252.0"]],
    ["v3.252.0", "ok", []],
    ["v4.0.0-alpha.1", "ok", []],
    ["nonsense", "warning", []],
    [undefined, "warning", []],
  ])("exits 0 for CLI %s", async (version, verdict, hazards) => {
    const { status, stdout } = await doctor(version, {});
    expect(status).toBe(0);
    expect(stdout).toContain(`Pulumi CLI: ${verdict}`);
    expect(stdout.match(/(?<=Before )[\d.]+/g) ?? []).toEqual(hazards);
  });

  test.each([
    "http://me:hunter2@proxy.example:3128",
    "http://me:12/hunter2@proxy.example",
    "http://me:p@hunter2#@proxy.example",
    "me:hunter2@proxy.example",
    "http://me:hunter2",
  ])("never prints the password in %s", async (url) => {
    const { stdout, stderr } = await doctor("v3.260.0", { https_proxy: url, no_proxy: url });
    expect(stdout).toContain("Proxy:");
    expect(stdout + stderr).not.toContain("hunter2");
  });

  test("names a broken project file, and still checks the machine", async () => {
    const { status, stdout, stderr } = await doctor("v3.260.0", PROXY, { "Pulumi.yaml": "name: [" });
    expect(status).toBe(2);
    expect(stderr).toMatch(/^error: \.\.\/Pulumi\.yaml:\d+: /);
    expect(stdout).toContain("Proxy: error");
  });
});
