/** How many characters from a line's start go into its hash, and the base of the polynomial. */
const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = "\uffff";

/**
 * Gives the `primaryLocationLineHash` of a text's lines, as github/codeql-action computes it in `src/fingerprints.ts`.
 * Its upload step warns of any other value. Lines that start alike are numbered, to tell them apart.
 */
export function lineHashes(text: string, wanted: ReadonlySet<number>): Map<number, string> {
  const dense = `${text.replace(/\r\n?/g, "\n").replace(/[ \t]/g, "")}${END_OF_FILE}`;
  const hashes = new Map<number, string>();
  const copies = new Map<string, number>();
  for (let line = 1, start = 0; hashes.size < wanted.size; line++) {
    const window = dense.slice(start, start + WINDOW);
    copies.set(window, (copies.get(window) ?? 0) + 1);
    if (wanted.has(line)) hashes.set(line, `${hashOf(window)}:${copies.get(window)}`);
    start = dense.indexOf("\n", start) + 1;
    if (start === 0) break;
  }
  return hashes;
}

function hashOf(window: string): string {
  let hash = 0n;
  for (const unit of window.padEnd(WINDOW, "\0").split("")) {
    hash = BigInt.asUintN(64, hash * BASE + BigInt(unit.charCodeAt(0)));
  }
  return hash.toString(16);
}
