import type { Language, Tree } from "@vscode/tree-sitter-wasm";

/** The module's memory, which `Parser.init` adds to the options that it is given, and replaces whenever it grows. */
export interface WasmMemory {
  readonly HEAPU8: Uint8Array;
  readonly HEAPU16: Uint16Array;
  readonly HEAP32: Int32Array;
}

/** Takes a node as the library's cursor would show it, and tells whether to go on into its children. */
export type Visitor = (typeId: number, fieldId: number, start: number, end: number, depth: number) => boolean;

export const ERROR_TYPE_ID = 65535;

// Byte offsets in the structs of tree-sitter 0.25 (lib/src/subtree.h and parser.h), as laid out for WebAssembly.
/** A `Subtree` is a small token itself, or else points to its data. */
const SUBTREE = { bytes: 8, flags: 0, symbol: 1, padding: 6, size: 7, isSmall: 1 } as const;
/** `SubtreeHeapData`. Its children stand just before it. */
const DATA = { padding: 4, size: 16, children: 36, symbol: 40, flags: 44, production: 66 } as const;
/** Bits of the flags. In a small token they follow `isSmall`. */
const VISIBLE = 1;
const EXTRA = 4;
/** `TSLanguage`. */
const GRAMMAR = { mostAliases: 36, fieldSlices: 64, fieldEntries: 68, publicSymbols: 76, aliases: 84 } as const;

/** The alias and the field that one rule of the grammar gives to each of its children, or 0. */
interface Production {
  readonly aliases: readonly number[];
  readonly fields: readonly number[];
}

/** Where a walk stands among the children of one subtree. Hidden nodes may nest too deep for recursion. */
interface Level {
  next: number;
  readonly end: number;
  place: number;
  readonly rule: Production;
  /** The field of a hidden parent, which its children inherit. */
  readonly field: number;
  readonly depth: number;
  readonly outer: Level | undefined;
}

/**
 * Walks a tree where it lies in WebAssembly memory, in half the time that the library's cursor takes. This leans on the
 * library's internals, which is why package.json pins its version, and a test compares the two in every grammar.
 */
export class TreeWalker {
  private readonly grammar: number;
  private readonly productions: Production[] = [];

  constructor(
    private readonly memory: WasmMemory,
    language: Language,
  ) {
    this.grammar = addressOf(language);
  }

  /** Visits the nodes in source order, each before its children. The visitor must not call the library. */
  walk(tree: Tree, visit: Visitor): void {
    const { HEAPU8: u8, HEAPU16: u16, HEAP32: i32 } = this.memory;
    const publicSymbols = i32[(this.grammar + GRAMMAR.publicSymbols) >> 2]! >> 1;
    // A tree starts with its root.
    const root = addressOf(tree);
    let level: Level | undefined = {
      next: root,
      end: root + SUBTREE.bytes,
      place: 0,
      rule: this.production(0),
      field: 0,
      depth: 0,
      outer: undefined,
    };
    let offset = 0;
    while (level) {
      const subtree: number = level.next;
      if (subtree === level.end) {
        level = level.outer;
        continue;
      }
      level.next += SUBTREE.bytes;

      const isSmall = u8[subtree + SUBTREE.flags]! & SUBTREE.isSmall;
      const data: number = isSmall ? 0 : i32[subtree >> 2]!;
      const flags = isSmall ? u8[subtree + SUBTREE.flags]! >> 1 : u8[data + DATA.flags]!;
      const start = offset + (isSmall ? u8[subtree + SUBTREE.padding]! : i32[(data + DATA.padding) >> 2]!);
      const end = start + (isSmall ? u8[subtree + SUBTREE.size]! : i32[(data + DATA.size) >> 2]!);
      // Extras, such as comments, have no place in a rule.
      const alias = flags & EXTRA ? 0 : (level.rule.aliases[level.place] ?? 0);
      const field: number = flags & EXTRA ? 0 : level.rule.fields[level.place++] || level.field;
      const isShown = alias !== 0 || (flags & VISIBLE) !== 0;

      let children = isSmall ? 0 : i32[(data + DATA.children) >> 2]!;
      if (isShown) {
        const symbol = alias || (isSmall ? u8[subtree + SUBTREE.symbol]! : u16[(data + DATA.symbol) >> 1]!);
        const typeId = symbol === ERROR_TYPE_ID ? symbol : u16[publicSymbols + symbol]!;
        // The parser counts bytes of UTF-16.
        if (!visit(typeId, field, start >> 1, end >> 1, level.depth)) children = 0;
      }
      if (children === 0) {
        offset = end;
        continue;
      }
      level = {
        next: data - children * SUBTREE.bytes,
        end: data,
        place: 0,
        rule: this.production(u16[(data + DATA.production) >> 1]!),
        field: isShown ? 0 : field,
        depth: isShown ? level.depth + 1 : level.depth,
        outer: level,
      };
    }
  }

  private production(id: number): Production {
    return (this.productions[id] ??= this.readProduction(id));
  }

  private readProduction(id: number): Production {
    const { HEAPU8: u8, HEAPU16: u16, HEAP32: i32 } = this.memory;
    const table = (offset: number): number => i32[(this.grammar + offset) >> 2]!;
    const length = u16[(this.grammar + GRAMMAR.mostAliases) >> 1]!;
    const sequence = (table(GRAMMAR.aliases) >> 1) + id * length;
    const fields = new Array<number>(length).fill(0);
    // A slice is an index and a length. An entry is a field, a child's place, and whether it lies further down.
    const [index = 0, count = 0] = u16.subarray((table(GRAMMAR.fieldSlices) >> 1) + id * 2);
    for (let each = index; each < index + count; each++) {
      const entry = table(GRAMMAR.fieldEntries) + each * 4;
      if (!u8[entry + 3]) fields[u8[entry + 2]!] ||= u16[entry >> 1]!;
    }
    return { aliases: [...u16.subarray(sequence, sequence + length)], fields };
  }
}

function addressOf(object: Language | Tree): number {
  return (object as unknown as [number])[0];
}
