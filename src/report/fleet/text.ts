import { fullName, type StackVerdict, type Survey } from "../../model/survey";
import { printable } from "../../model/text";
import { type Colour, painterFor } from "../terminal";
import { adviceOn, detailsOf, findingsOf, totalsOf } from "./words";

const COLOURS: Readonly<Record<StackVerdict, Colour>> = {
  moves: "red",
  unpinned: "yellow",
  unread: "cyan",
  pinned: "green",
  empty: "dim",
};

const VERDICT_WIDTH = "unpinned".length;
const UNDER_NAME = " ".repeat(VERDICT_WIDTH + 4);

/** A line for each stack, and under it its targets and findings. */
export function render(survey: Survey): string {
  const paint = painterFor(process.stdout);
  const rows = survey.stacks.flatMap((stack) => [
    `${paint(COLOURS[stack.verdict], stack.verdict.padEnd(VERDICT_WIDTH))}  ${paint("bold", printable(fullName(stack)))}`,
    ...detailsOf(stack).map((line) => UNDER_NAME + printable(line)),
    ...findingsOf(stack).map(({ level, policy, summary }) => {
      return `${UNDER_NAME}${paint(level === "mandatory" ? "red" : "yellow", level)} ${policy}: ${printable(summary)}`;
    }),
  ]);
  return [...rows, ...(rows.length > 0 ? [""] : []), totalsOf(survey), ...adviceOn(survey), ""].join("\n");
}
