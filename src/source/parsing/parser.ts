import { Language, Parser, type Tree } from "@vscode/tree-sitter-wasm";
import { readFileSync } from "node:fs";
import { LIMITS } from "../../files/limits";
import { interned, type Span, SyntaxNode, type SyntaxTree } from "../syntax";
import { ERROR_TYPE_ID, TreeWalker, type WasmMemory } from "./tree-walker";

/**
 * A tree as numbers, which can pass between threads: each node's type, role, start, end and depth, in source order.
 * `pastLimit` completes "The file …".
 */
export type FlatTree = Int32Array | { readonly pastLimit: string };

const NUMBERS_PER_NODE = 5;
const PUNCTUATION = new Set(["(", ")", "{", "}", "[", "]", ",", ";", ".", ":", '"', "'", "`", "${", "=>", "->"]);
const NO_CHILDREN: SyntaxNode[] = [];

type Treatment = "drop" | "comment" | "token" | "leaf" | "branch";

let runtime: Promise<WasmMemory> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

function readWasm(name: string): Buffer {
  return readFileSync(require.resolve(`@vscode/tree-sitter-wasm/wasm/${name}.wasm`));
}

async function startRuntime(): Promise<WasmMemory> {
  const module = { wasmBinary: readWasm("tree-sitter") };
  await Parser.init(module as never);
  return module as unknown as WasmMemory;
}

/** Loads a grammar once for the process. `leaves` are node types whose children no front end needs. */
export function loadGrammar(name: string, leaves: readonly string[]): Promise<Grammar> {
  runtime ??= startRuntime();
  let grammar = grammars.get(name);
  if (!grammar) {
    grammar = runtime.then(
      async (memory) => new Grammar(memory, await Language.load(readWasm(`tree-sitter-${name}`)), leaves),
    );
    grammars.set(name, grammar);
  }
  return grammar;
}

export class Grammar {
  readonly walker: TreeWalker;
  private readonly parser = new Parser();
  private readonly types: readonly string[];
  private readonly roles: readonly (string | undefined)[];
  private readonly treatments: Treatment[] = [];
  private buffer = new Int32Array(NUMBERS_PER_NODE * 4096);

  constructor(
    memory: WasmMemory,
    private readonly language: Language,
    private readonly leaves: readonly string[],
  ) {
    this.parser.setLanguage(language);
    this.types = Array.from(language.types, (type = "") => interned(type));
    this.roles = Array.from(language.fields, (field) => (field ? interned(field) : undefined));
    this.walker = new TreeWalker(memory, language);
  }

  /** The library's own tree, which the caller must delete. There is none if parsing takes too long. */
  tree(text: string): Tree | null {
    // Error recovery can take minutes on text that is not code at all.
    const deadline = Date.now() + LIMITS.parseSeconds * 1000;
    const tree = this.parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
    if (!tree) this.parser.reset();
    return tree;
  }

  parse(text: string): FlatTree {
    const tree = this.tree(text);
    if (!tree) return { pastLimit: `takes longer than the limit of ${LIMITS.parseSeconds} seconds to parse` };
    try {
      return this.flatten(tree);
    } finally {
      tree.delete();
    }
  }

  /** Goes backwards, so that each node is made with all its children. */
  inflate(flat: Int32Array, text: string): SyntaxTree {
    const { types, roles } = this;
    const comments: Span[] = [];
    const errors: Span[] = [];
    const orphans: SyntaxNode[] = [];
    const depths: number[] = [];
    for (let at = flat.length - NUMBERS_PER_NODE; at >= 0; at -= NUMBERS_PER_NODE) {
      const id = flat[at] as number;
      const start = flat[at + 2] as number;
      const end = flat[at + 3] as number;
      const depth = flat[at + 4] as number;
      const treatment = this.treatment(id);
      if (id === ERROR_TYPE_ID) errors.push({ start, end });
      if (treatment === "comment") {
        comments.push({ start, end });
        continue;
      }
      let count = 0;
      for (; depths.length > 0 && (depths[depths.length - 1] as number) > depth; depths.pop()) count++;
      const children = count === 0 ? NO_CHILDREN : new Array<SyntaxNode>(count);
      for (let each = 0; each < count; each++) children[each] = orphans.pop() as SyntaxNode;
      const role = roles[flat[at + 1] as number];
      orphans.push(new SyntaxNode(types[id] ?? "ERROR", treatment !== "token", role, start, end, children, text));
      depths.push(depth);
    }
    return { root: orphans[0] as SyntaxNode, comments: comments.reverse(), errors: errors.reverse() };
  }

  private flatten(tree: Tree): FlatTree {
    let length = 0;
    let isTooDeep = false;
    this.walker.walk(tree, (id, field, start, end, depth) => {
      isTooDeep ||= depth > LIMITS.sourceNesting;
      const treatment = this.treatment(id);
      if (treatment === "drop" || isTooDeep) return false;
      if (length === this.buffer.length) this.grow();
      const { buffer } = this;
      buffer[length++] = id;
      buffer[length++] = field;
      buffer[length++] = start;
      buffer[length++] = end;
      buffer[length++] = depth;
      return treatment === "branch";
    });
    if (isTooDeep) return { pastLimit: `is nested deeper than the limit of ${LIMITS.sourceNesting} levels` };
    return this.buffer.slice(0, length);
  }

  private grow(): void {
    const larger = new Int32Array(this.buffer.length * 2);
    larger.set(this.buffer);
    this.buffer = larger;
  }

  private treatment(id: number): Treatment {
    return id === ERROR_TYPE_ID ? "branch" : (this.treatments[id] ??= this.treatmentOf(id));
  }

  private treatmentOf(id: number): Treatment {
    const type = this.language.types[id] ?? "";
    if (!this.language.nodeTypeIsNamed(id)) return PUNCTUATION.has(type) ? "drop" : "token";
    if (type.endsWith("comment")) return "comment";
    return this.leaves.includes(type) ? "leaf" : "branch";
  }
}
