import { displayPath } from "../../files/paths";
import { configLines, fullName, type Pinning } from "../../model/survey";
import { count, printable } from "../../model/text";
import { painterFor } from "../terminal";

/** What `pin` prints: each file with the lines that it gets, and with what stays as it is. */
export function render(pinning: Pinning): string {
  const paint = painterFor(process.stdout);
  const blocks = pinning.files.map(({ file, stacks, values, left }) =>
    [
      `${paint("bold", printable(displayPath(file)))} (${printable(stacks.map(fullName).join(", "))})`,
      ...configLines(values).map((line) => paint("green", `+   ${printable(line)}`)),
      ...left.map((sentence) => paint("yellow", `!   ${printable(sentence)}`)),
    ].join("\n"),
  );
  return `${[...blocks, summaryOf(pinning)].join("\n\n")}\n`;
}

function summaryOf({ files, isWritten, errors }: Pinning): string {
  const changed = files.filter(({ values }) => values.size > 0);
  const lines = count(
    changed.reduce((sum, { values }) => sum + values.size, 0),
    "line",
  );
  const what = `${lines} to ${count(changed.length, "file")}`;
  const left = files.filter(({ left }) => left.length > 0).length;
  const sentences = [
    changed.length > 0 && (isWritten ? `Added ${what}.` : `With --write, this adds ${what}.`),
    left > 0 && `${count(left, "file")} ${left === 1 ? "is" : "are"} left for you to settle.`,
    errors.length > 0 && "Not every stack could be pinned: see the errors.",
  ];
  return sentences.filter(Boolean).join(" ") || "Nothing to pin.";
}
