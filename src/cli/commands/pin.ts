import { render } from "../../report/fleet/pins";
import { runPin } from "../../runner/fleet/pin";
import { parseArguments } from "../arguments";
import { EXIT, type ExitCode } from "../exit-code";
import { FLEET_OPTIONS, overFleet } from "../fleet";

const OPTIONS = { ...FLEET_OPTIONS, accounts: { type: "boolean" }, write: { type: "boolean" } } as const;

export async function run(args: string[]): Promise<ExitCode> {
  const parsed = parseArguments(args, OPTIONS, Infinity);
  const { accounts = false, write = false } = parsed.values;
  const pinning = await overFleet(parsed, (request) => runPin({ ...request, accounts, write }));
  process.stdout.write(render(pinning));
  if (pinning.errors.length > 0) return EXIT.trouble;
  return pinning.files.some(({ left }) => left.length > 0 || !write) ? EXIT.blocked : EXIT.ok;
}
