import type { Cause, Explanation } from "../../model/explanation";
import { painterFor } from "../terminal";
import { bodyOf, line, nothingFound, omitted } from "./words";

const MOST_RESOURCES = 8;
const MOST_CAUSES = 30;

/** Errors are left out, since they go to standard error. */
export function render(explanation: Explanation): string {
  const { causes, notes } = explanation;
  const paint = painterFor(process.stdout);
  const paragraphOf = (cause: Cause): string =>
    [
      paint("bold", paint(cause.isRisky ? "red" : "yellow", line(cause.headline))),
      ...bodyOf(cause, MOST_RESOURCES).map((text) => `  ${text}`),
    ].join("\n");
  return [
    ...nothingFound(explanation),
    ...causes.slice(0, MOST_CAUSES).map(paragraphOf),
    ...omitted(causes.slice(MOST_CAUSES)),
    ...notes.map((note) => `note: ${line(note)}`),
  ]
    .map((paragraph) => `${paragraph}\n`)
    .join("\n");
}
