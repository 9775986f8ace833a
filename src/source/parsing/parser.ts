import { readFileSync } from "node:fs";
import { Language, Parser, type Tree, type TreeCursor } from "@vscode/tree-sitter-wasm";
import { LIMITS } from "../../files/limits";
import { type Span, SyntaxNode, type SyntaxTree } from "../syntax";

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

/** What becomes of the nodes of a type. Only a branch's children are looked at. */
type Treatment = "drop" | "comment" | "token" | "leaf" | "branch";

const NUMBERS_PER_NODE = 5;
const PUNCTUATION = new Set(["(", ")", "{", "}", "[", "]", ",", ";", ".", ":", '"', "'", "`", "${", "=>", "->"]);
/** Python's quotes. */
const NAMED_PUNCTUATION = ["string_start", "string_end"];
const NO_CHILDREN: readonly SyntaxNode[] = [];

let runtime: Promise<void> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

/** Loads a grammar once for the process. `leaves` are node types whose children no front end needs. */
export function loadGrammar(name: string, leaves: readonly string[]): Promise<Grammar> {
  runtime ??= Parser.init();
  let grammar = grammars.get(name);
  if (!grammar) {
    const wasm = readFileSync(require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`));
    grammar = runtime.then(async () => new Grammar(await Language.load(wasm), leaves));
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
  private readonly parser = new Parser();
  /** By a type's ID. The type `ERROR` is in no grammar's list, and is a branch. */
  private readonly treatments: readonly Treatment[];

  constructor(
    private readonly language: Language,
    leaves: readonly string[],
  ) {
    this.parser.setLanguage(language);
    this.treatments = Array.from(language.types, (type = "", id) =>
      treatmentOf(type, language.nodeTypeIsNamed(id), leaves),
    );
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
    const cursor = tree.walk();
    try {
      return this.flatten(cursor);
    } finally {
      cursor.delete();
      tree.delete();
    }
  }

  /** Each question to the cursor is a costly call into WebAssembly, so it asks only about the nodes that are kept. */
  private flatten(cursor: TreeCursor): FlatTree {
    const numbers: number[] = [];
    let depth = 0;
    do {
      if (depth > LIMITS.sourceNesting) {
        return { pastLimit: `is nested deeper than the limit of ${LIMITS.sourceNesting} levels` };
      }
      const id = cursor.nodeTypeId;
      const treatment = this.treatments[id] ?? "branch";
      if (treatment !== "drop") numbers.push(id, cursor.currentFieldId, cursor.startIndex, cursor.endIndex, depth);
      if (treatment === "branch" && cursor.gotoFirstChild()) depth++;
      else for (; depth > 0 && !cursor.gotoNextSibling(); depth--) cursor.gotoParent();
    } while (depth > 0);
    return new Int32Array(numbers);
  }

  /** Goes backwards, so that each node is made with all its children. */
  inflate(flat: Int32Array, text: string): SyntaxTree {
    const { types, fields } = this.language;
    const comments: Span[] = [];
    const errors: Span[] = [];
    // The nodes whose parent is still to come, and their depths.
    const orphans: SyntaxNode[] = [];
    const depths: number[] = [];
    for (let at = flat.length - NUMBERS_PER_NODE; at >= 0; at -= NUMBERS_PER_NODE) {
      const id = flat[at] as number;
      const role = fields[flat[at + 1] as number] ?? undefined;
      const start = flat[at + 2] as number;
      const end = flat[at + 3] as number;
      const depth = flat[at + 4] as number;
      const type = types[id] ?? "ERROR";
      const treatment = this.treatments[id];
      if (type === "ERROR") errors.push({ start, end });
      if (treatment === "comment") {
        comments.push({ start, end });
        continue;
      }
      while ((depths.at(-1) ?? depth) > depth) depths.pop();
      const children = orphans.length > depths.length ? orphans.splice(depths.length).reverse() : NO_CHILDREN;
      orphans.push(new SyntaxNode(type, treatment !== "token", role, start, end, children, text));
      depths.push(depth);
    }
    return { root: orphans[0] as SyntaxNode, comments: comments.reverse(), errors: errors.reverse() };
  }
}

function treatmentOf(type: string, isNamed: boolean, leaves: readonly string[]): Treatment {
  if (!isNamed) return PUNCTUATION.has(type) ? "drop" : "token";
  if (NAMED_PUNCTUATION.includes(type)) return "drop";
  if (type.endsWith("comment")) return "comment";
  return leaves.includes(type) ? "leaf" : "branch";
}
