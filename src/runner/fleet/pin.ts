import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../files/input-error";
import { writeAtomically } from "../../files/write";
import { addTo } from "../../model/collections";
import { CouldNotTell, told } from "../../model/could-not-tell";
import {
  configLines,
  type FilePins,
  type FleetError,
  type Opening,
  type Pinning,
  type PinValue,
  type SurveyedStack,
} from "../../model/survey";
import { compareText } from "../../model/text";
import { withConfig } from "../../project/stack-edit";
import { runErrorFrom } from "../check-unit";
import { ACCOUNT_KEY } from "./assess";
import { type FleetRequest, realFile, runSurvey } from "./survey";

export interface PinRequest extends FleetRequest {
  readonly accounts: boolean;
  readonly write: boolean;
}

const LOST_ACCOUNT =
  "The files no longer name the profile, role or account that the stack was deployed with. Put it back, or use --accounts.";

const BROKEN = "Nothing is pinned, because the state is broken. `safe-providers survey` gives the steps to repair it.";

/** Works out the lines that pin each stack to where it is deployed, and adds them if asked to. */
export async function runPin(request: PinRequest): Promise<Pinning> {
  const survey = await runSurvey({ ...request, policies: [], withSharers: true });
  const byFile = new Map<string, SurveyedStack[]>();
  for (const stack of survey.stacks) addTo(byFile, realFile(stack.file), stack);

  const errors: FleetError[] = [...survey.errors];
  const files = [...byFile]
    .sort(([a], [b]) => compareText(a, b))
    .map(([file, stacks]) => {
      const plan = planFor(file, stacks, request.accounts);
      const fault = plan.values.size > 0 ? told(() => edit(plan, request.write)) : undefined;
      if (!fault) return plan;
      if (fault instanceof InputError) {
        errors.push(...stacks.map(({ project, stack }) => ({ project, stack, ...runErrorFrom(fault) })));
      }
      const why = fault instanceof InputError ? `the file ${fault.reason}` : fault.message;
      const unwritten = configLines(plan.values).map((line) => `\`${line}\` was not added: ${why}.`);
      return { ...plan, values: new Map<string, PinValue>(), left: [...unwritten, ...plan.left] };
    });
  return { files: files.filter(({ values, left }) => values.size + left.length > 0), isWritten: request.write, errors };
}

/** A dry run also computes the edit, so that it promises no line that could not be added. */
function edit({ file, values }: FilePins, write: boolean): CouldNotTell | undefined {
  const content = withConfig(file, values);
  if (content instanceof CouldNotTell) return content;
  if (write) writeAtomically(file, content);
  return undefined;
}

function planFor(file: string, stacks: readonly SurveyedStack[], accounts: boolean): FilePins {
  const values = new Map<string, PinValue>();
  const left = new Set(stacks.flatMap(movesOf));
  if (stacks.some(({ verdict }) => verdict === "broken")) return { file, stacks, values, left: [BROKEN, ...left] };
  for (const opening of stacks.flatMap(({ openings }) => openings)) {
    if (opening.key === ACCOUNT_KEY && !accounts) {
      if (stacks.some(hasLostAccount)) left.add(LOST_ACCOUNT);
      continue;
    }
    const obstacle = "obstacle" in opening ? opening.obstacle : objection(opening, stacks);
    if (obstacle !== undefined) left.add(`${opening.key} is not pinned: ${obstacle}.`);
    else if ("value" in opening) values.set(opening.key, opening.value);
  }
  return { file, stacks, values, left: [...left] };
}

function hasLostAccount({ targets }: SurveyedStack): boolean {
  return targets.some(({ key, verdict }) => key === ACCOUNT_KEY && verdict === "unpinned");
}

function movesOf({ targets }: SurveyedStack): string[] {
  return targets
    .filter(({ verdict, isAllowed }) => verdict === "moves" && !isAllowed)
    .map(
      ({ key, deployed, pinned }) => `${key} is left as it is: the files say ${pinned}, but state says ${deployed}.`,
    );
}

/** A line applies to every stack that reads the file, so each must need that same value, or not use the key. */
function objection(opening: Opening, stacks: readonly SurveyedStack[]): string | undefined {
  const objector = stacks.find(({ failure, openings, targets }) => {
    const own = openings.find(({ key }) => key === opening.key);
    return (
      failure !== undefined || (own ? !isDeepStrictEqual(own, opening) : targets.some(({ key }) => key === opening.key))
    );
  });
  return objector && "the stacks that share this file are not known to be in one place";
}
