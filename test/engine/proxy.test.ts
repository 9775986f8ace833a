import * as fs from "node:fs";
import * as http from "node:http";
import { createProject } from "../harness/engine";
import { command, example, verdict } from "./support";

const PASSWORD = "proxy-password";

describe("the proxy incident", () => {
  const tunnels = [];
  // Like a corporate proxy, it cannot reach the caller's loopback. It forwards nothing.
  const proxy = http.createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  let project, env;

  beforeAll(async () => {
    await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
    const settings = fs.readFileSync(example("incidents/proxy/ci.env"), "utf8").matchAll(/^(\w+)=(.*)$/gm);
    env = Object.fromEntries([...settings].map(([, name, value]) => [name, value]));
    env.https_proxy = `http://ci:${PASSWORD}@127.0.0.1:${proxy.address().port}`;
    project = await createProject({ from: example("incidents/proxy") });
  });

  afterAll(() => new Promise((resolve) => proxy.close(resolve)));

  test("the program dies before any policy is asked, and the pack says why", async () => {
    const { code, output, violations } = await project.preview({ env });
    expect(tunnels).toContainEqual(expect.stringMatching(/^127\.0\.0\.1:/));
    expect(code).not.toBe(0);
    expect(violations).toEqual([]);
    expect(output).toContain('export no_proxy="localhost,127.0.0.1"');
    expect(output).not.toContain(PASSWORD);
  });

  test("doctor gives the same fix, and opens no connection", async () => {
    tunnels.length = 0;
    const { code, output } = await command(["doctor"], project.dir, { ...project.env, ...env });
    expect(output).toContain('export no_proxy="localhost,127.0.0.1"');
    expect(output).not.toContain(PASSWORD);
    expect(code).toBe(1);
    expect(tunnels).toEqual([]);
  });

  test("with that fix the preview passes, without a warning", async () => {
    const preview = await project.preview({ env: { ...env, no_proxy: "localhost,127.0.0.1" } });
    expect(verdict(preview)).toBe("passed");
    expect(preview.output).not.toContain("no_proxy");
    expect(tunnels).toEqual([]);
  });
});
