import { join } from "node:path";
import { InputError } from "../../files/input-error";
import { findUpwards } from "../../files/folders";
import { describeInputError, displayPath } from "../../files/paths";
import { writeAtomically } from "../../files/write";
import { exists, planFiles, type PlannedFile } from "../../init/plan";
import { printError } from "../../report/terminal";
import { parseArguments } from "../arguments";
import { EXIT, type ExitCode } from "../exit-code";

const OPTIONS = {
  github: { type: "boolean" },
  gitlab: { type: "boolean" },
  "pre-commit": { type: "boolean" },
} as const;

export function run(args: string[]): ExitCode {
  const { values } = parseArguments(args, OPTIONS, 0);
  try {
    planFiles(process.cwd(), values).forEach(write);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printError(describeInputError(error));
    return EXIT.trouble;
  }
  process.stdout.write(nextSteps());
  return EXIT.ok;
}

function write({ file, content, purpose, todo }: PlannedFile): void {
  const name = displayPath(file);
  if (content === undefined) {
    process.stdout.write(`Kept ${name} as it is.\n`);
  } else {
    const verb = exists(file) ? "Added to" : "Wrote";
    writeAtomically(file, content);
    process.stdout.write(`${verb} ${name}: ${purpose}.\n`);
  }
  if (todo) process.stdout.write(`  ${todo}\n`);
}

function nextSteps(): string {
  const isLocal = findUpwards(process.cwd(), join("node_modules", ".bin", "safe-providers")) !== undefined;
  // Where the package is missing, `--no` keeps npx from fetching another package of that name.
  const command = isLocal ? "npx --no -- safe-providers" : "safe-providers";
  return `
Next:
  1. See which stacks are at risk:       ${command} survey
  2. Pin each to where it is deployed:   ${command} pin --write
  3. Deploy with the guard, in CI too:   ${command} run up
`;
}
