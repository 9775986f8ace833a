const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 } as const;
export type Colour = keyof typeof CODES;
export type Paint = (colour: Colour, text: string) => string;

/** Colours only for a terminal that wants them. */
export function painterFor(stream: { readonly isTTY?: boolean }): Paint {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return (colour, text) => (wanted && text !== "" ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text);
}

/** Control characters, line separators and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

/** One line that a terminal shows as it is, whatever a name or a file put into it. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}

export function printableLines(text: string): string[] {
  return text.split("\n").map(printable);
}

/** JSON.stringify leaves some controls as they are. Escaped, they parse to the same value. */
export function printableJson(value: unknown): string {
  const escape = (character: string): string =>
    character === "\n" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(UNPRINTABLE, escape)}\n`;
}

export function printError(message: string): void {
  process.stderr.write(`${painterFor(process.stderr)("red", "error:")} ${printable(message)}\n`);
}
