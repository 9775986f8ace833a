import { policies } from "../../../policies";
import { LIMITS } from "../../files/limits";
import { policyPageFile } from "../../files/package-info";
import { readText } from "../../files/text";
import type { Policy } from "../../model/policy";
import { type Paint, painterFor } from "../../report/terminal";
import { parseArguments, unknownName } from "../arguments";
import { EXIT, type ExitCode } from "../exit-code";
import { renderMarkdown } from "../markdown";

const WIDTH = { least: 40, most: 100 };

export function run(args: string[]): ExitCode {
  const [name] = parseArguments(args, {}, 1).positionals;
  const paint = painterFor(process.stdout);
  process.stdout.write(name === undefined ? listPolicies(paint) : showPage(name, paint));
  return EXIT.ok;
}

function listPolicies(paint: Paint): string {
  const entries = policies.map(
    (policy) => `${paint("bold", policy.name)} (${policy.level}, ${whereItRuns(policy)})\n  ${policy.description}\n`,
  );
  return `${entries.join("")}\nThe levels are the defaults. For a policy's page, run: safe-providers explain POLICY\n`;
}

function whereItRuns(policy: Policy): string {
  return policy.checkFiles ? "preview and check" : "preview only";
}

function showPage(name: string, paint: Paint): string {
  const names = policies.map((policy) => policy.name);
  if (!names.includes(name)) throw unknownName("policy", name, names);
  const width = Math.max(WIDTH.least, Math.min(process.stdout.columns || WIDTH.most, WIDTH.most));
  return renderMarkdown(readText(policyPageFile(name), LIMITS.configBytes), width, paint);
}
