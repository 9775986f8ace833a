import { Language, Parser, type Tree } from "@vscode/tree-sitter-wasm";
import { readFileSync } from "node:fs";
import { LIMITS } from "../../files/limits";
import { SourceText, type Span, SyntaxNode, type SyntaxTree } from "../syntax";
import { Cursor, type CursorExports } from "./cursor";

/**
 * A tree as numbers, which can pass between threads: each node's type, role, start, end and depth, in source order.
 * `pastLimit` completes "The file …".
 */
export type FlatTree = Int32Array | { readonly pastLimit: string };

const NUMBERS_PER_NODE = 5;
const PUNCTUATION = new Set(["(", ")", "{", "}", "[", "]", ",", ";", ".", ":", '"', "'", "`", "${", "=>", "->"]);
const ERROR_TYPE_ID = 65535;

type Treatment = "drop" | "comment" | "token" | "leaf" | "branch";

let runtime: Promise<CursorExports> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

function readWasm(name: string): Buffer {
  return readFileSync(require.resolve(`@vscode/tree-sitter-wasm/wasm/${name}.wasm`));
}

async function startRuntime(): Promise<CursorExports> {
  const module = { wasmBinary: readWasm("tree-sitter") };
  await Parser.init(module as never);
  return module as unknown as CursorExports;
}

/** Loads a grammar once for the process. `leaves` are node types whose children no front end needs. */
export function loadGrammar(name: string, leaves: readonly string[]): Promise<Grammar> {
  runtime ??= startRuntime();
  let grammar = grammars.get(name);
  if (!grammar) {
    grammar = runtime.then(
      async (wasm) => new Grammar(wasm, await Language.load(readWasm(`tree-sitter-${name}`)), leaves),
    );
    grammars.set(name, grammar);
  }
  return grammar;
}

export class Grammar {
  private readonly parser = new Parser();
  private readonly treatments: Treatment[] = [];
  private buffer = new Int32Array(NUMBERS_PER_NODE * 4096);

  constructor(
    private readonly wasm: CursorExports,
    private readonly language: Language,
    private readonly leaves: readonly string[],
  ) {
    this.parser.setLanguage(language);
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
    const cursor = new Cursor(this.wasm, tree);
    try {
      return this.flatten(cursor);
    } finally {
      cursor.delete();
      tree.delete();
    }
  }

  inflate(flat: Int32Array, text: string): SyntaxTree {
    const { types, fields } = this.language;
    const comments: Span[] = [];
    const errors: Span[] = [];
    const source = new SourceText(text);
    const path: SyntaxNode[] = [];
    for (let at = 0; at < flat.length; at += NUMBERS_PER_NODE) {
      const id = flat[at] as number;
      const start = flat[at + 2] as number;
      const end = flat[at + 3] as number;
      const depth = flat[at + 4] as number;
      const treatment = this.treatment(id);
      if (id === ERROR_TYPE_ID) errors.push({ start, end });
      if (treatment === "comment") {
        comments.push({ start, end });
      } else {
        const role = fields[flat[at + 1] as number] ?? undefined;
        const node = new SyntaxNode(types[id] ?? "ERROR", treatment !== "token", role, start, end, source);
        path[depth] = node;
        if (depth > 0) path[depth - 1]?.add(node);
      }
    }
    return { root: path[0] as SyntaxNode, comments, errors };
  }

  /** Every question to the cursor crosses into WebAssembly, so each node is asked as little as its type needs. */
  private flatten(cursor: Cursor): FlatTree {
    let length = 0;
    let depth = 0;
    do {
      const id = cursor.typeId;
      const treatment = this.treatment(id);
      if (treatment !== "drop") {
        if (length === this.buffer.length) this.grow();
        const { buffer } = this;
        const { start } = cursor;
        buffer[length++] = id;
        buffer[length++] = cursor.fieldId;
        buffer[length++] = start;
        buffer[length++] = treatment === "token" ? start + (this.language.types[id]?.length ?? 0) : cursor.end;
        buffer[length++] = depth;
      }
      if (treatment === "branch" && cursor.toFirstChild()) {
        if (++depth <= LIMITS.sourceNesting) continue;
        return { pastLimit: `is nested deeper than the limit of ${LIMITS.sourceNesting} levels` };
      }
      for (; depth > 0 && !cursor.toNextSibling(); depth--) cursor.toParent();
    } while (depth > 0);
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
