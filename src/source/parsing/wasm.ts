// What we use of tree-sitter 0.25 beyond its interface. That is why package.json pins the library's version, and a test
// compares our results with the library's own in every grammar.
import type { Language, Tree } from "@vscode/tree-sitter-wasm";

/** The module's memory, which `Parser.init` adds to the options that it is given. The views change whenever it grows. */
export interface WasmMemory {
  readonly HEAPU8: Uint8Array;
  readonly HEAPU16: Uint16Array;
  readonly HEAP32: Int32Array;
  _calloc(count: number, bytes: number): number;
}

/** Byte offsets in `TSLanguage` (lib/src/parser.h), as laid out for WebAssembly. */
export const GRAMMAR = {
  symbols: 4,
  states: 20,
  statesWithRows: 24,
  mostAliases: 36,
  rows: 40,
  lists: 44,
  listStarts: 48,
  fieldSlices: 64,
  fieldEntries: 68,
  publicSymbols: 76,
  aliases: 84,
} as const;

export function addressOf(object: Language | Tree): number {
  return (object as unknown as [number])[0];
}
