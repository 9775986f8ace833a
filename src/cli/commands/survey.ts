import { policies } from "../../../policies";
import type { Survey } from "../../model/survey";
import * as json from "../../report/fleet/json";
import * as markdown from "../../report/fleet/markdown";
import * as text from "../../report/fleet/text";
import { enabledPolicies } from "../../runner/check-unit";
import { type FleetRequest, runSurvey } from "../../runner/fleet/survey";
import { parseArguments, unknownName } from "../arguments";
import { loadConfig } from "../config-file";
import { EXIT, type ExitCode } from "../exit-code";
import { FLEET_OPTIONS, overFleet } from "../fleet";

const OPTIONS = { ...FLEET_OPTIONS, config: { type: "string" }, format: { type: "string" } } as const;
const FORMATS = new Map(Object.entries({ text, json, markdown }));

export async function run(args: string[]): Promise<ExitCode> {
  const parsed = parseArguments(args, OPTIONS, Infinity);
  const { format: formatName = "text", config } = parsed.values;
  const format = FORMATS.get(formatName);
  if (!format) throw unknownName("format", formatName, [...FORMATS.keys()]);

  const result = await overFleet(parsed, (request) => survey(request, config));
  process.stdout.write(format.render(result));
  if (result.errors.length > 0) return EXIT.trouble;
  const needsWork = result.stacks.some(
    ({ verdict, findings }) =>
      ["broken", "moves", "unpinned"].includes(verdict) || findings.some(({ level }) => level === "mandatory"),
  );
  return needsWork ? EXIT.blocked : EXIT.ok;
}

async function survey(request: FleetRequest, configFile: string | undefined): Promise<Survey> {
  const { config, problems } = loadConfig(configFile);
  if (!config) return { stacks: [], errors: problems.map((message) => ({ message })) };
  return runSurvey({ ...request, policies: enabledPolicies(policies, config) });
}
