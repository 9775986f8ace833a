// What `init` writes for a repository with no package.json, the action, and the workflows in the docs.
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parse, stringify } from "yaml";
import { command } from "../engine/support";
import { mustRun, preCommit, ROOT, run, scratchFolder, writeFiles } from "../harness/engine";
import { actionlint } from "../harness/engine/tools";
import { ENV, git, INSTALL_TIMEOUT_MS } from "./support";

const read = (...parts) => readFileSync(join(...parts), "utf8");
const IN_APPLY = `import pulumi_aws as aws\naws.s3.Bucket("a").id.apply(lambda id: aws.s3.Bucket("b"))\n`;

let repository, env;

beforeAll(async () => {
  const [original, prefix] = [scratchFolder(), scratchFolder()];
  writeFiles(original, { ".gitignore": "*.tgz\n", "Pulumi.yaml": "name: app\nruntime: python\n", "__main__.py": "" });
  await git(original, "init", "--quiet");
  expect(await command(["init", "--github", "--gitlab", "--pre-commit"], original, ENV)).toMatchObject({ code: 0 });
  await git(original, "add", "--all");
  await git(original, "commit", "--quiet", "--message", "Add safe-providers");

  repository = scratchFolder();
  await git(repository, "clone", "--quiet", original, ".");
  writeFiles(repository, { "__main__.py": IN_APPLY });
  env = { ...ENV, npm_config_prefix: prefix, PATH: join(prefix, "bin") + delimiter + ENV.PATH };
});

const shell = (lines, more = {}) =>
  mustRun("bash", ["-ec", lines.join("\n")], {
    cwd: repository,
    env: { ...env, ...more },
    timeoutMs: INSTALL_TIMEOUT_MS,
  });

test("in a clone, the GitHub workflow's steps annotate a new mistake", async () => {
  const { steps } = parse(read(repository, ".github/workflows/safe-providers.yml")).jobs.check;
  const { stdout } = await shell(
    steps.flatMap((step) => step.run ?? []),
    { BASE: "HEAD" },
  );
  expect(stdout).toMatch(/^::warning file=__main__.py,line=2,.*title=resource-in-apply/m);
});

// It uses the command that the test above has installed.
test("the GitLab job installs in the same way, and writes its report", async () => {
  const job = parse(read(repository, ".gitlab-ci.yml"))["safe-providers"];
  expect(read(repository, ".github/workflows/safe-providers.yml")).toContain(`- run: ${job.before_script}\n`);
  await shell(job.script);
  const report = JSON.parse(read(repository, job.artifacts.reports.codequality));
  expect(report).toMatchObject([{ check_name: "resource-in-apply", location: { path: "__main__.py" } }]);
});

test("the hook shows the mistake", async () => {
  const options = { cwd: repository, env: { ...ENV, PRE_COMMIT_HOME: scratchFolder() }, timeoutMs: INSTALL_TIMEOUT_MS };
  const { stdout } = await mustRun(await preCommit(), ["run", "--all-files"], options);
  expect(stdout).toContain("advisory resource-in-apply");
});

test("actionlint passes that workflow, those in the docs, and the action's steps", async () => {
  const inDocs = read(ROOT, "docs/pipelines.md").match(/(?<=^```yaml\n)name: [^]*?(?=^```$)/gm);
  // actionlint reads only an action's metadata, so its steps become a workflow with the same inputs.
  const { inputs, runs } = parse(read(ROOT, "action.yml"));
  const typed = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: "string" }]));
  const asWorkflow = {
    on: { workflow_call: { inputs: typed } },
    jobs: { all: { "runs-on": "ubuntu-latest", steps: runs.steps } },
  };
  const workflows = [...inDocs, stringify(asWorkflow)].map((text, index) => [`.github/workflows/${index}.yml`, text]);
  writeFiles(repository, {
    ...Object.fromEntries(workflows),
    "node_modules/pulumi-safe-providers/action.yml": read(ROOT, "action.yml"),
  });
  expect(await run(await actionlint(), [], { cwd: repository, env })).toMatchObject({ code: 0, output: "" });
});
