import { readdirSync } from "node:fs";
import { BIN } from "../cli/command";
import { program, REGION } from "../engine/support";
import { createProject, scratchFolder } from "../harness/engine";
import { runInTerminal } from "../harness/engine/terminal";

const QUEUE = `new Resource("aws:sqs/queue:Queue", "jobs", {}, { version: "6.80.0" });`;

describe("in a real terminal", () => {
  let project;
  beforeAll(async () => {
    const slow = `if (process.env.SLOW) new Resource("random:index/randomPet:RandomPet", "slow", { prefix: new Promise((done) => setTimeout(done, 8000, "p")) });`;
    project = await createProject({ files: program(`${QUEUE}\n${slow}`), config: REGION });
  });
  const inTerminal = (args, replies, env = {}) =>
    runInTerminal(process.execPath, [BIN, "run", ...args], {
      cwd: project.dir,
      env: { ...project.env, ...env },
      replies,
    });
  const PROMPT = /Do you want to perform this update\?[^]*details/;

  test("`why` shows progress in a terminal, and Ctrl-C leaves no event log", async () => {
    const env = { ...project.env, SLOW: "1", TMPDIR: scratchFolder() };
    const replies = [[/Previewing for \d+ s: [1-9]\d* resource/, "\x03"]];
    const { code } = await runInTerminal(process.execPath, [BIN, "why"], { cwd: project.dir, env, replies });
    expect(code).toBe(130);
    expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("safe-providers"))).toEqual([]);
  });

  test("Ctrl-C cancels a running update once, and Pulumi releases its lock", async () => {
    const { code, screen } = await inTerminal(["up", "--yes", "--skip-preview"], [[/jobs +created/, "\x03"]], {
      SLOW: "1",
    });
    expect(screen).toMatch(/(?:update|context) canceled/);
    expect(screen).not.toContain("received; terminating");
    expect(code).not.toBe(0);
  });

  test("Pulumi's live display and prompt work", async () => {
    project.write(program(QUEUE.replace("jobs", "mail").replace("sqs/queue:Queue", "sns/topic:Topic")));
    const { code, raw, screen } = await inTerminal(["up"], [[PROMPT, "yes\r"]]);
    // The display moves the cursor up to draw itself again.
    expect(raw).toMatch(/\[\d*A/);
    expect(screen).toContain("safe-providers@");
    expect(code).toBe(0);
    expect((await project.state()).map(({ urn }) => urn)).toContainEqual(expect.stringMatching(/::mail$/));
  });
});
