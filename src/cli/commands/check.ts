import { setFlagsFromString } from "node:v8";
import { policies } from "../../../policies";
import { repositoryRootOf } from "../../files/folders";
import type { Report } from "../../model/report";
import { printError, printWarning } from "../../report/terminal";
import { abandonedReport, type CheckRequest, runCheck } from "../../runner/run-check";
import { parseArguments, unknownName } from "../arguments";
import { loadConfig } from "../config-file";
import { EXIT, type ExitCode, UsageError } from "../exit-code";
import { Progress } from "../progress";

const OPTIONS = {
  config: { type: "string" },
  format: { type: "string" },
  since: { type: "string" },
  policy: { type: "string", multiple: true },
  quiet: { type: "boolean" },
  "update-baseline": { type: "boolean" },
  "one-file": { type: "boolean" },
} as const;

/** With this many source files, optimised WebAssembly repays the time that compiling it takes. */
const MANY_FILES = 200;

const FORMATS = new Map<string, () => Promise<{ render(report: Report, quiet: boolean): string | Promise<string> }>>([
  ["text", () => import("../../report/text")],
  ["json", () => import("../../report/json")],
  ["sarif", () => import("../../report/sarif")],
  ["github", () => import("../../report/github")],
  ["gitlab", () => import("../../report/gitlab")],
]);

export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, OPTIONS, Infinity);
  const { format = "text", config, since, policy: only, quiet = false } = values;
  const { "update-baseline": updates, "one-file": oneFile } = values;
  const loadFormat = FORMATS.get(format);
  if (!loadFormat) throw unknownName("format", format, [...FORMATS.keys()]);
  only?.forEach(requireFilePolicy);
  if (oneFile && !updates) throw new UsageError("--one-file goes with --update-baseline.");
  if (since && updates) throw new UsageError("--update-baseline records every finding, so it cannot go with --since.");

  const progress = new Progress(process.stderr);
  const warn = (message: string): void => {
    progress.clear();
    printWarning(message);
  };
  const update = updates ? { root: oneFile ? repositoryRootOf(process.cwd()) : undefined, warn } : undefined;
  const paths = positionals.length > 0 ? positionals : ["."];
  const report = await check(config, { paths, policies, only, since, update, progress, beforeParsing }).finally(() =>
    progress.clear(),
  );
  for (const { message } of report.errors) printError(message);
  const blocking = report.findings.filter(({ level }) => level === "mandatory");
  const shown = quiet ? { ...report, findings: blocking, waived: [], notes: [] } : report;
  process.stdout.write(await (await loadFormat()).render(shown, quiet));
  if (report.errors.length > 0) return EXIT.trouble;
  return blocking.length > 0 ? EXIT.blocked : EXIT.ok;
}

async function check(configFile: string | undefined, request: Omit<CheckRequest, "config">): Promise<Report> {
  const { config, problems } = loadConfig(configFile);
  // Falling back on the defaults would report, or record in a baseline, what the config was meant to waive.
  if (!config) return abandonedReport(problems.map((message) => ({ message })));
  return runCheck({ ...request, config });
}

/** V8 would optimise a grammar's huge lexer in the background, and not let a short run end before that is done. */
function beforeParsing(fileCount: number): void {
  if (fileCount < MANY_FILES) setFlagsFromString("--liftoff-only");
}

function requireFilePolicy(name: string): void {
  const inFiles = policies.filter((policy) => "checkFiles" in policy).map((policy) => policy.name);
  if (inFiles.includes(name)) return;
  if (policies.some((policy) => policy.name === name)) throw new UsageError(`${name} runs only in a preview.`);
  throw unknownName("policy", name, inFiles);
}
