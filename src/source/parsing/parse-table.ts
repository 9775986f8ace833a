import type { Language } from "@vscode/tree-sitter-wasm";
import { addressOf, GRAMMAR, type WasmMemory } from "./wasm";

/**
 * A grammar ships all but a few states of its parse table as lists, which the parser searches at every step. This gives
 * each state a row of its own, as those few have. It costs a few megabytes, and changes no tree.
 */
export function unpackParseTable(memory: WasmMemory, language: Language): void {
  const field = (offset: number): number => (addressOf(language) + offset) >> 2;
  const read = (offset: number): number => memory.HEAP32[field(offset)]!;
  const width = read(GRAMMAR.symbols);
  const states = read(GRAMMAR.states);
  const withRows = read(GRAMMAR.statesWithRows);
  const table = memory._calloc(states * width, 2);
  if (table === 0) return;

  const { HEAPU16: u16, HEAP32: i32 } = memory;
  const rows = read(GRAMMAR.rows) >> 1;
  u16.copyWithin(table >> 1, rows, rows + withRows * width);
  for (let state = withRows; state < states; state++) {
    const row = (table >> 1) + state * width;
    // A list is a number of groups. Each is a value, a number of symbols, and those symbols.
    let at = (read(GRAMMAR.lists) >> 1) + i32[(read(GRAMMAR.listStarts) >> 2) + state - withRows]!;
    for (let groups = u16[at++]!; groups > 0; groups--) {
      const value = u16[at++]!;
      for (let symbols = u16[at++]!; symbols > 0; symbols--) u16[row + u16[at++]!] = value;
    }
  }
  i32[field(GRAMMAR.rows)] = table;
  i32[field(GRAMMAR.statesWithRows)] = states;
}
