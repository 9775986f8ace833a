import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { policies } from "../../../policies";
import { CONFIG_FILE_NAME, defaultConfig, readConfig } from "../../config/config";
import { displayPath } from "../../files/paths";
import type { Report } from "../../model/report";
import { printError } from "../../report/terminal";
import { abandonedReport, runCheck } from "../../runner/run-check";
import { parseArguments, unknownName } from "../arguments";
import { EXIT, type ExitCode } from "../exit-code";
import { Progress } from "../progress";

const OPTIONS = {
  config: { type: "string" },
  format: { type: "string" },
  "update-baseline": { type: "boolean" },
} as const;

const FORMATS = new Map<string, () => Promise<{ render(report: Report): string | Promise<string> }>>([
  ["text", () => import("../../report/text")],
  ["json", () => import("../../report/json")],
  ["sarif", () => import("../../report/sarif")],
  ["github", () => import("../../report/github")],
]);

export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, OPTIONS, Infinity);
  const { format = "text", config = nearestConfig(process.cwd()), "update-baseline": updatesBaseline = false } = values;
  const loadFormat = FORMATS.get(format);
  if (!loadFormat) throw unknownName("format", format, [...FORMATS.keys()]);

  const report = await check(positionals.length > 0 ? positionals : ["."], config, updatesBaseline);
  for (const { message } of report.errors) printError(message);
  process.stdout.write(await (await loadFormat()).render(report));
  if (report.errors.length > 0) return EXIT.trouble;
  return report.findings.some(({ level }) => level === "mandatory") ? EXIT.blocked : EXIT.ok;
}

async function check(paths: string[], configFile: string | undefined, updatesBaseline: boolean): Promise<Report> {
  const { config, problems } =
    configFile === undefined ? { config: defaultConfig(policies), problems: [] } : readConfig(configFile, policies);
  // Falling back on the defaults would report, or record in a baseline, what the config was meant to waive.
  if (!config) return abandonedReport(problems.map((message) => ({ message })));
  const progress = new Progress(process.stderr);
  try {
    return await runCheck({ paths, policies, config, updatesBaseline, progress });
  } finally {
    progress.clear();
  }
}

/** A broken link counts as found, so that it gives an error and not the defaults. */
function nearestConfig(dir: string): string | undefined {
  const file = join(dir, CONFIG_FILE_NAME);
  if (lstatSync(file, { throwIfNoEntry: false })) return displayPath(file);
  return dirname(dir) === dir ? undefined : nearestConfig(dirname(dir));
}
