import { ACTIVE_CHARACTERS, printable } from "../model/text";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 } as const;
export type Colour = keyof typeof CODES;
export type Paint = (colour: Colour, text: string) => string;

/** Colours only for a terminal that wants them. */
export function painterFor(stream: { readonly isTTY?: boolean }): Paint {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return (colour, text) => (wanted && text !== "" ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text);
}

/** JSON.stringify leaves some controls as they are. Escaped, they parse to the same value. */
export function printableJson(value: unknown): string {
  const escape = (character: string): string =>
    character === "\n" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(ACTIVE_CHARACTERS, escape)}\n`;
}

export function printError(message: string): void {
  process.stderr.write(`${painterFor(process.stderr)("red", "error:")} ${printable(message)}\n`);
}

export function printWarning(message: string): void {
  process.stderr.write(`${painterFor(process.stderr)("yellow", "warning:")} ${printable(message)}\n`);
}

/** An error or a warning of several lines. */
export function printParagraph(printFirst: (message: string) => void, message: string): void {
  const [first = "", ...rest] = message.split("\n");
  printFirst(first);
  for (const line of rest) process.stderr.write(`  ${printable(line)}\n`);
}
