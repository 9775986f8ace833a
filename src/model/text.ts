const LONGEST_QUOTE = 80;

export function lines(...parts: readonly string[]): string {
  return parts.join("\n");
}

/** A user's text in quotes, on one short line, with nothing in it that a terminal would act on. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text).replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number} ${number === 1 ? noun : plural}`;
}

/** By code unit, since an order that depends on the locale would differ between machines. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** An error's message, never its stack trace. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Control characters, line separators, the marks that reorder text, and half a surrogate pair. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;
/** Anywhere in a line, `##[` starts a command for GitHub's runner, `##vso[` one for Azure's, and `<{%` one for Pulumi. */
const IN_COMMAND = /(?<=##(?:vso)?)\[|(?<=<\{)%/u;
/** All that a terminal or a reader of logs could act on, wherever it stands. */
export const ACTIVE_CHARACTERS = new RegExp(`${UNPRINTABLE.source}|${IN_COMMAND.source}`, "gu");

/** Escapes text so that it prints as one literal line, whatever a name or a file put into it. */
export function printable(text: string): string {
  // GitHub's runner also takes a line for a command when it starts with `::`, after any spaces.
  return text.replace(ACTIVE_CHARACTERS, escapeCharacter).replace(/^(\s*):(?=:)/, "$1\\x3a");
}

/** Like `printable`, but keeps the line breaks, for a message whose line breaks we wrote. */
export function printableLines(text: string): string[] {
  return text.split("\n").map(printable);
}

function escapeCharacter(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
}
