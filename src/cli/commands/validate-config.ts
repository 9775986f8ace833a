import { policies } from "../../../policies";
import { readConfig } from "../../config/config";
import { pulumiObjection } from "../../config/portability";
import { count, printable } from "../../model/text";
import { dayOf, waiverOptions } from "../../model/waiver";
import { printError } from "../../report/terminal";
import { hasExpired } from "../../waivers/exemptions";
import { parseArguments } from "../arguments";
import { EXIT, type ExitCode, UsageError } from "../exit-code";

const NEEDS_NEW_CLI = "Only a recent Pulumi CLI reads a version-2 config: 3.274 does, and 3.260 fails on it.";

export function run(args: string[]): ExitCode {
  const [file] = parseArguments(args, {}, 1).positionals;
  if (!file) throw new UsageError("Name the config file to validate.");
  const { config, problems } = readConfig(file, policies);
  for (const problem of problems) printError(problem);
  if (!config) return EXIT.trouble;

  const settings = policies.map(({ name }) => ({ name, ...config.settings(name) }));
  const today = dayOf(new Date());
  const expired = settings.flatMap(({ name, options }) =>
    waiverOptions(options).exemptions.flatMap((exemption, index) =>
      hasExpired(exemption, today) ? `note: ${name}.exemptions[${index}] expired on ${exemption.expires}.` : [],
    ),
  );
  const levels = (["mandatory", "advisory", "disabled"] as const).map(
    (wanted) => `${settings.filter(({ level }) => level === wanted).length} ${wanted}`,
  );
  const summary = `${printable(file)} is valid. Of ${count(settings.length, "policy", "policies")}: ${levels.join(", ")}.`;
  const objection = pulumiObjection(file);
  const warnings = objection === undefined ? [] : [`warning: ${printable(objection)}`];
  const notes = [...(config.isVersioned ? [NEEDS_NEW_CLI] : []), ...config.ignored].map(
    (note) => `note: ${printable(note)}`,
  );
  process.stdout.write(`${[...warnings, ...notes, ...expired, summary].join("\n")}\n`);
  return EXIT.ok;
}
