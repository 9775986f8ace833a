import { fullName, type StackVerdict, type Survey } from "../../model/survey";
import { printable } from "../../model/text";
import { type Colour, painterFor } from "../terminal";
import { adviceOn, detailsOf, findingsOf, totalsOf } from "./words";

const COLOURS: Readonly<Record<StackVerdict, Colour>> = {
  broken: "red",
  moves: "red",
  unpinned: "yellow",
  unread: "cyan",
  uncompared: "cyan",
  pinned: "green",
  empty: "dim",
};

/** A line for each stack, and under it its targets and findings. */
export function render(survey: Survey): string {
  const paint = painterFor(process.stdout);
  const width = survey.stacks.reduce((most, { verdict }) => Math.max(most, verdict.length), "unpinned".length);
  const underName = " ".repeat(width + 4);
  const rows = survey.stacks.flatMap((stack) => [
    `${paint(COLOURS[stack.verdict], stack.verdict.padEnd(width))}  ${paint("bold", printable(fullName(stack)))}`,
    ...detailsOf(stack).map((line) => underName + printable(line)),
    ...findingsOf(stack).map(({ level, policy, summary }) => {
      return `${underName}${paint(level === "mandatory" ? "red" : "yellow", level)} ${policy}: ${printable(summary)}`;
    }),
  ]);
  return [...rows, ...(rows.length > 0 ? [""] : []), totalsOf(survey), ...adviceOn(survey), ""].join("\n");
}
