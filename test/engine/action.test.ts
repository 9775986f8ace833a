// The steps of action.yml, run as GitHub's runner would run them. The upload to code scanning is only recorded.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { parse } from "yaml";
import { project, UNSAFE } from "../cli/command";
import { createProject, ROOT, run, scratchFolder, scrubbedEnvironment, writeFiles } from "../harness/engine";
import { program, REGION } from "./support";

const action = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

async function runAction(workspace, given, env = scrubbedEnvironment()) {
  const temporary = scratchFolder();
  const defaults = Object.fromEntries(Object.entries(action.inputs).map(([name, input]) => [name, input.default]));
  const context = { inputs: { ...defaults, ...given }, steps: {} };
  const lookUp = (path) => JSON.stringify(path.split(".").reduce((value, key) => value?.[key], context) ?? "");
  // With their values filled in, the action's expressions are JavaScript too.
  const evaluate = (code) =>
    runInNewContext(code.replace(/\b(?:inputs|steps)[\w.-]+/g, lookUp), { cancelled: () => false });
  const expand = (text) => text.replace(/\$\{\{(.*?)\}\}/g, (_, code) => evaluate(code));
  const expandAll = (values = {}) =>
    Object.fromEntries(Object.entries(values).map(([key, text]) => [key, expand(text)]));

  const result = { code: 0, output: "", uploaded: undefined };
  for (const [index, step] of action.runs.steps.entries()) {
    if (step.if ? expand(step.if) !== "true" : result.code !== 0) continue;
    if (step.uses) {
      result.uploaded = JSON.parse(readFileSync(expandAll(step.with).sarif_file, "utf8"));
      continue;
    }
    writeFiles(temporary, { [`output-${index}`]: "" });
    const runner = {
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: join(temporary, `output-${index}`),
      GITHUB_STEP_SUMMARY: join(temporary, "summary"),
      RUNNER_TEMP: temporary,
    };
    const { code, output } = await run("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", expand(step.run)], {
      cwd: join(workspace, expand(step["working-directory"] ?? ".")),
      env: { ...env, ...runner, ...expandAll(step.env) },
    });
    const outputs = [...readFileSync(runner.GITHUB_OUTPUT, "utf8").matchAll(/^(.*?)=(.*)$/gm)].map((pair) =>
      pair.slice(1),
    );
    context.steps[step.id] = { outcome: code === 0 ? "success" : "failure", outputs: Object.fromEntries(outputs) };
    result.code ||= code;
    result.output += output;
  }
  const summary = join(temporary, "summary");
  return { ...result, summary: existsSync(summary) ? readFileSync(summary, "utf8") : undefined };
}

function workspaceWith(files) {
  const workspace = scratchFolder();
  writeFiles(workspace, files);
  return workspace;
}

test("it annotates the given paths, whatever their names hold", async () => {
  const odd = `--a b $(touch ran) "*"`;
  const workspace = workspaceWith({ ...project(`infra/${odd}/`, UNSAFE), ...project("infra/other/", UNSAFE) });
  const { code, output, uploaded, summary } = await runAction(workspace, {
    "working-directory": "infra",
    paths: `\n${odd}\n`,
  });
  expect(output.match(/^::error file=.*?,line=\d+/gm)).toEqual([`::error file=infra/${odd}/index.ts,line=3`]);
  expect([code, uploaded, summary, existsSync(join(workspace, "infra/ran"))]).toEqual([1, undefined, undefined, false]);
});

test("it uploads SARIF without the waived findings, and then fails for the mandatory one", async () => {
  const config = { "resource-in-apply": { exemptions: [{ project: "old", reason: "Being rewritten" }] } };
  const workspace = workspaceWith({ ...project("new/", UNSAFE), ...project("old/", UNSAFE), "my levels.json": config });
  const { code, uploaded } = await runAction(workspace, { format: "sarif", config: "my levels.json" });
  const files = uploaded.runs[0].results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
  expect([code, files]).toEqual([1, ["new/index.ts"]]);
});

test.each([
  [{ format: "json" }, "format must be github or sarif"],
  [{ why: "yes" }, "why must be true or false"],
  [{ format: "sarif", paths: "missing" }, "missing"],
])("%j fails, and uploads nothing", async (inputs, message) => {
  const result = await runAction(workspaceWith({}), inputs);
  expect(result).toEqual({ code: 2, output: expect.stringContaining(message) });
});

test("on request it explains a preview in the job's summary, and fails for a move", async () => {
  const queue = 'new Resource("aws:sqs/queue:Queue", "jobs", {}, { version: "6.66.0" });';
  const stack = await createProject({ files: program(queue), config: REGION });
  await stack.up({ pack: null });
  await stack.must(["config", "set", "aws:region", "us-west-2"]);
  const inputs = { "working-directory": "project", why: "true", stack: "dev" };
  const { code, summary } = await runAction(stack.scratch, inputs, stack.env);
  expect([code, summary]).toEqual([1, expect.stringContaining("pulumi config set aws:region eu-west-1")]);
});
