import type { Language, Tree } from "@vscode/tree-sitter-wasm";
import { addressOf, GRAMMAR, type WasmMemory } from "./wasm";

/** What becomes of the nodes of a type. Only a branch's children are looked at. */
export const TREATMENT = { drop: 0, comment: 1, token: 2, leaf: 3, branch: 4 } as const;

/** A node's type, role, start, end and depth. */
export const NUMBERS_PER_NODE = 5;

export const ERROR_TYPE_ID = 65535;

// Byte offsets in the structs of lib/src/subtree.h, as laid out for WebAssembly.
/** A `Subtree` is a small token itself, or else points to its data. */
const SUBTREE = { bytes: 8, flags: 0, symbol: 1, padding: 6, size: 7, isSmall: 1 } as const;
/** `SubtreeHeapData`. Its children stand just before it. */
const DATA = { padding: 4, size: 16, children: 36, symbol: 40, flags: 44, production: 66 } as const;
/** Bits of the flags. In a small token they follow `isSmall`. */
const VISIBLE = 1;
const EXTRA = 4;

/** What the stack holds for each subtree that the walk is inside of. Hidden nodes may nest too deep for recursion. */
const NUMBERS_PER_LEVEL = 6;

/** Walks a tree where it lies in WebAssembly memory, in a fraction of the time that the library's cursor takes. */
export class TreeWalker {
  private readonly grammar: number;
  /** For each rule of the grammar, the alias and the field that it gives to each of its children in turn, or 0. */
  private readonly rules: Uint16Array[] = [];
  private readonly stack: number[] = [];
  private nodes = new Int32Array(NUMBERS_PER_NODE * 4096);

  /** `treatments` go by a type's ID. */
  constructor(
    private readonly memory: WasmMemory,
    language: Language,
    private readonly treatments: Uint8Array,
  ) {
    this.grammar = addressOf(language);
  }

  /** The nodes as the library's cursor would show them, each before its children. Nothing if one is too deep. */
  flatten(tree: Tree, mostDepth: number): Int32Array | undefined {
    const { HEAPU8: u8, HEAPU16: u16, HEAP32: i32 } = this.memory;
    const { rules, stack, treatments } = this;
    const publicSymbols = i32[(this.grammar + GRAMMAR.publicSymbols) >> 2]! >> 1;
    let length = 0;
    let top = 0;
    let offset = 0;
    // Where the walk stands among the children of one subtree. A tree starts with its root.
    let next = addressOf(tree);
    let last = next + SUBTREE.bytes;
    let place = 0;
    let ruleId = 0;
    // The field of a hidden parent, which its children inherit.
    let inherited = 0;
    let depth = 0;
    while (next !== last || top > 0) {
      if (next === last) {
        top -= NUMBERS_PER_LEVEL;
        next = stack[top]!;
        last = stack[top + 1]!;
        place = stack[top + 2]!;
        ruleId = stack[top + 3]!;
        inherited = stack[top + 4]!;
        depth = stack[top + 5]!;
        continue;
      }
      const subtree = next;
      next += SUBTREE.bytes;

      const isSmall = u8[subtree + SUBTREE.flags]! & SUBTREE.isSmall;
      const data = isSmall ? 0 : i32[subtree >> 2]!;
      const flags = isSmall ? u8[subtree + SUBTREE.flags]! >> 1 : u8[data + DATA.flags]!;
      const start = offset + (isSmall ? u8[subtree + SUBTREE.padding]! : i32[(data + DATA.padding) >> 2]!);
      const end = start + (isSmall ? u8[subtree + SUBTREE.size]! : i32[(data + DATA.size) >> 2]!);
      let alias = 0;
      let field = 0;
      // Extras, such as comments, have no place in a rule.
      if (!(flags & EXTRA)) {
        // Rule 0, the commonest, gives neither.
        const rule = ruleId === 0 ? undefined : (rules[ruleId] ??= this.readRule(ruleId));
        const isInRule = rule !== undefined && place < rule.length;
        alias = isInRule ? rule[place]! : 0;
        field = (isInRule ? rule[place + 1]! : 0) || inherited;
        place += 2;
      }
      const isShown = alias !== 0 || (flags & VISIBLE) !== 0;

      let children = isSmall ? 0 : i32[(data + DATA.children) >> 2]!;
      if (isShown) {
        if (depth > mostDepth) return undefined;
        const symbol = alias || (isSmall ? u8[subtree + SUBTREE.symbol]! : u16[(data + DATA.symbol) >> 1]!);
        const typeId = symbol === ERROR_TYPE_ID ? symbol : u16[publicSymbols + symbol]!;
        const treatment = treatments[typeId];
        if (treatment !== TREATMENT.branch) children = 0;
        if (treatment !== TREATMENT.drop) {
          const nodes = length < this.nodes.length ? this.nodes : this.grow();
          nodes[length++] = typeId;
          nodes[length++] = field;
          // The parser counts bytes of UTF-16.
          nodes[length++] = start >> 1;
          nodes[length++] = end >> 1;
          nodes[length++] = depth;
        }
      }
      if (children === 0) {
        offset = end;
        continue;
      }
      // After a last child there is nothing to come back to.
      if (next !== last) {
        stack[top++] = next;
        stack[top++] = last;
        stack[top++] = place;
        stack[top++] = ruleId;
        stack[top++] = inherited;
        stack[top++] = depth;
      }
      next = data - children * SUBTREE.bytes;
      last = data;
      place = 0;
      ruleId = u16[(data + DATA.production) >> 1]!;
      inherited = isShown ? 0 : field;
      if (isShown) depth++;
    }
    return this.nodes.slice(0, length);
  }

  private grow(): Int32Array {
    const larger = new Int32Array(this.nodes.length * 2);
    larger.set(this.nodes);
    return (this.nodes = larger);
  }

  private readRule(id: number): Uint16Array {
    const { HEAPU8: u8, HEAPU16: u16, HEAP32: i32 } = this.memory;
    const table = (offset: number): number => i32[(this.grammar + offset) >> 2]!;
    const length = u16[(this.grammar + GRAMMAR.mostAliases) >> 1]!;
    const aliases = (table(GRAMMAR.aliases) >> 1) + id * length;
    const rule = new Uint16Array(2 * length);
    for (let place = 0; place < length; place++) rule[2 * place] = u16[aliases + place]!;
    // A slice is an index and a length. An entry is a field, a child's place, and whether it lies further down.
    const [index = 0, count = 0] = u16.subarray((table(GRAMMAR.fieldSlices) >> 1) + id * 2);
    for (let each = index; each < index + count; each++) {
      const entry = table(GRAMMAR.fieldEntries) + each * 4;
      if (!u8[entry + 3]) rule[2 * u8[entry + 2]! + 1] ||= u16[entry >> 1]!;
    }
    return rule;
  }
}
