import { join, relative } from "node:path";
import { policies } from "../../policies";
import { resolveConfig } from "../../src/config/config";
import { runCheck } from "../../src/runner/run-check";

export const AWS = 'import * as aws from "@pulumi/aws";\nconst vpc = new aws.ec2.Vpc("main");\n';

/** An apply, on one line, that creates a queue for each name. */
export const apply = (...names: string[]) =>
  `vpc.id.apply(() => { ${names.map((name) => `new aws.sqs.Queue("${name}");`).join(" ")} });\n`;

/** Runs `check` in this process. `at` has each finding's `file:line`, and `said` its messages, notes and errors. */
export async function check(root: string, { paths = ["."], config = {}, ...request } = {}) {
  const report = await runCheck({
    paths: paths.map((path) => join(root, path)),
    policies,
    config: resolveConfig(config, policies),
    ...request,
  });
  return {
    ...report,
    at: report.findings.map(({ location }) => `${relative(root, location.file)}:${location.line}`),
    said: [...report.findings, ...report.notes, ...report.errors].map(({ message }) => message).join("\n"),
  };
}
