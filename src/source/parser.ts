import { readFileSync } from "node:fs";
import { Language, Parser } from "@vscode/tree-sitter-wasm";
import { LIMITS } from "../files/limits";
import { Cursor, type CursorExports } from "./cursor";
import { type Span, SyntaxNode, type SyntaxTree } from "./syntax";

/** `pastLimit` completes "The file …". */
type ParseResult = SyntaxTree | { readonly pastLimit: string };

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

  constructor(
    private readonly wasm: CursorExports,
    private readonly language: Language,
    private readonly leaves: readonly string[],
  ) {
    this.parser.setLanguage(language);
  }

  parse(text: string): ParseResult {
    // Error recovery can take minutes on text that is not code at all.
    const deadline = Date.now() + LIMITS.parseSeconds * 1000;
    const tree = this.parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
    if (!tree) {
      this.parser.reset();
      return { pastLimit: `takes longer than the limit of ${LIMITS.parseSeconds} seconds to parse` };
    }
    const cursor = new Cursor(this.wasm, tree);
    try {
      return this.copy(cursor, text);
    } finally {
      cursor.delete();
      tree.delete();
    }
  }

  /** Every question to the cursor crosses into WebAssembly, so each node is asked as little as its type needs. */
  private copy(cursor: Cursor, text: string): ParseResult {
    const comments: Span[] = [];
    const errors: Span[] = [];
    const root = new SyntaxNode(this.language.types[cursor.typeId] ?? "ERROR", true, undefined, 0, text.length, text);
    if (root.type === "ERROR") errors.push(root);
    const parents = cursor.toFirstChild() ? [root] : [];

    for (let parent = parents.at(-1); parent; parent = parents.at(-1)) {
      const id = cursor.typeId;
      const treatment = id === ERROR_TYPE_ID ? "branch" : (this.treatments[id] ??= this.treatmentOf(id));
      if (treatment === "comment") {
        comments.push({ start: cursor.start, end: cursor.end });
      } else if (treatment !== "drop") {
        const type = this.language.types[id] ?? "ERROR";
        const role = this.language.fields[cursor.fieldId] ?? undefined;
        const start = cursor.start;
        const end = treatment === "token" ? start + type.length : cursor.end;
        const node = new SyntaxNode(type, treatment !== "token", role, start, end, text);
        parent.add(node);
        if (id === ERROR_TYPE_ID) errors.push({ start, end });
        if (treatment === "branch" && cursor.toFirstChild()) {
          if (parents.push(node) > LIMITS.sourceNesting) {
            return { pastLimit: `is nested deeper than the limit of ${LIMITS.sourceNesting} levels` };
          }
          continue;
        }
      }
      while (parents.length > 0 && !cursor.toNextSibling()) {
        cursor.toParent();
        parents.pop();
      }
    }
    return { root, comments, errors };
  }

  private treatmentOf(id: number): Treatment {
    const type = this.language.types[id] ?? "";
    if (!this.language.nodeTypeIsNamed(id)) return PUNCTUATION.has(type) ? "drop" : "token";
    if (type.endsWith("comment")) return "comment";
    return this.leaves.includes(type) ? "leaf" : "branch";
  }
}
