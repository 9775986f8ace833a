import type { Cause, Explanation } from "../../model/explanation";
import { count } from "../../model/text";
import { bodyOf, line, nothingFound, omitted } from "./words";

/** GitHub takes 65,536 characters in a comment. This leaves room for the last lines, and for the user's own. */
const BUDGET = 60_000;
const MOST_RESOURCES = 25;
const MOST_REMARK_LINES = 30;
const MOST_REMARK_LENGTH = 8000;

/**
 * Renders a pull request comment. All user text goes in code spans or blocks, where mentions, links and tags have no
 * effect.
 */
export function render(explanation: Explanation): string {
  const { causes, notes, errors } = explanation;
  const blocks = ["## Replacements and deletions", ...nothingFound(explanation)];
  if (errors.length > 0) blocks.push("**The preview failed, or could not be read.**", remarks(errors));
  const last = notes.length > 0 ? ["### Notes", remarks(notes)] : [];

  let size = [...blocks, ...last].join("\n\n").length;
  let shown = 0;
  for (const cause of causes) {
    const section = sectionOf(cause);
    if ((size += section.length + 2) > BUDGET) break;
    blocks.push(section);
    shown++;
  }
  return `${[...blocks, ...omitted(causes.slice(shown)), ...last].join("\n\n")}\n`;
}

function sectionOf(cause: Cause): string {
  const title = `${cause.isRisky ? "Risky: " : ""}${count(cause.resources.length, "resource")}, cause \`${cause.kind}\``;
  const headline = line(cause.headline);
  const ticks = ticksAround(headline, 1);
  return `### ${title}\n\n${ticks} ${headline} ${ticks}\n\n${fenced(bodyOf(cause, MOST_RESOURCES).join("\n"))}`;
}

function remarks(messages: readonly string[]): string {
  const lines = messages.flatMap((message) => message.split("\n")).slice(0, MOST_REMARK_LINES);
  return fenced(lines.map(line).join("\n").slice(0, MOST_REMARK_LENGTH));
}

function fenced(text: string): string {
  const fence = ticksAround(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

/** More backticks than any run in the text, so that nothing in it ends the code. */
function ticksAround(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
