import { Language, Parser, type Tree } from "@vscode/tree-sitter-wasm";
import { readFileSync } from "node:fs";
import { LIMITS } from "../../files/limits";
import { interned, type Span, SyntaxNode, type SyntaxTree } from "../syntax";
import { unpackParseTable } from "./parse-table";
import { ERROR_TYPE_ID, NUMBERS_PER_NODE, TREATMENT, TreeWalker } from "./tree-walker";
import type { WasmMemory } from "./wasm";

/**
 * A tree as numbers, which can pass between threads: each node's type, role, start, end and depth, in source order.
 * `pastLimit` completes "The file …".
 */
export type FlatTree = Int32Array | { readonly pastLimit: string };

export interface ParseRequest {
  readonly grammar: string;
  readonly leaves: readonly string[];
  readonly text: string;
}

const PUNCTUATION = new Set(["(", ")", "{", "}", "[", "]", ",", ";", ".", ":", '"', "'", "`", "${", "=>", "->"]);
/** Python's quotes. */
const NAMED_PUNCTUATION = ["string_start", "string_end"];
/** After so many files, more are likely to follow than it takes to repay an unpacked parse table. */
const MANY_FILES = 50;
const NO_CHILDREN: SyntaxNode[] = [];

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

export async function parseAll(requests: readonly ParseRequest[]): Promise<FlatTree[]> {
  const trees: FlatTree[] = [];
  for (const { grammar, leaves, text } of requests) trees.push((await loadGrammar(grammar, leaves)).parse(text));
  return trees;
}

export class Grammar {
  private readonly walker: TreeWalker;
  private readonly parser = new Parser();
  private readonly types: readonly string[];
  private readonly roles: readonly (string | undefined)[];
  private readonly treatments = new Uint8Array(ERROR_TYPE_ID + 1).fill(TREATMENT.branch);
  private filesParsed = 0;

  constructor(
    readonly memory: WasmMemory,
    readonly language: Language,
    leaves: readonly string[],
  ) {
    this.parser.setLanguage(language);
    this.types = Array.from(language.types, (type = "") => interned(type));
    this.roles = Array.from(language.fields, (field) => (field ? interned(field) : undefined));
    this.types.forEach((type, id) => (this.treatments[id] = treatmentOf(type, language.nodeTypeIsNamed(id), leaves)));
    this.walker = new TreeWalker(memory, language, this.treatments);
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
    if (++this.filesParsed === MANY_FILES) unpackParseTable(this.memory, this.language);
    const tree = this.tree(text);
    if (!tree) return { pastLimit: `takes longer than the limit of ${LIMITS.parseSeconds} seconds to parse` };
    try {
      const flat = this.walker.flatten(tree, LIMITS.sourceNesting);
      return flat ?? { pastLimit: `is nested deeper than the limit of ${LIMITS.sourceNesting} levels` };
    } finally {
      tree.delete();
    }
  }

  /** Goes backwards, so that each node is made with all its children. */
  inflate(flat: Int32Array, text: string): SyntaxTree {
    const { types, roles, treatments } = this;
    const comments: Span[] = [];
    const errors: Span[] = [];
    const orphans: SyntaxNode[] = [];
    const depths: number[] = [];
    for (let at = flat.length - NUMBERS_PER_NODE; at >= 0; at -= NUMBERS_PER_NODE) {
      const id = flat[at] as number;
      const start = flat[at + 2] as number;
      const end = flat[at + 3] as number;
      const depth = flat[at + 4] as number;
      const treatment = treatments[id];
      if (id === ERROR_TYPE_ID) errors.push({ start, end });
      if (treatment === TREATMENT.comment) {
        comments.push({ start, end });
        continue;
      }
      let count = 0;
      for (; depths.length > 0 && (depths[depths.length - 1] as number) > depth; depths.pop()) count++;
      const children = count === 0 ? NO_CHILDREN : new Array<SyntaxNode>(count);
      for (let each = 0; each < count; each++) children[each] = orphans.pop() as SyntaxNode;
      const role = roles[flat[at + 1] as number];
      const type = id === ERROR_TYPE_ID ? "ERROR" : (types[id] as string);
      orphans.push(new SyntaxNode(type, treatment !== TREATMENT.token, role, start, end, children, text));
      depths.push(depth);
    }
    return { root: orphans[0] as SyntaxNode, comments: comments.reverse(), errors: errors.reverse() };
  }
}

function treatmentOf(type: string, isNamed: boolean, leaves: readonly string[]): number {
  if (!isNamed) return PUNCTUATION.has(type) ? TREATMENT.drop : TREATMENT.token;
  if (NAMED_PUNCTUATION.includes(type)) return TREATMENT.drop;
  if (type.endsWith("comment")) return TREATMENT.comment;
  return leaves.includes(type) ? TREATMENT.leaf : TREATMENT.branch;
}
