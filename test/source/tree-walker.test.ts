import { Language, Parser, type Tree } from "@vscode/tree-sitter-wasm";
import fc from "fast-check";
import LANGUAGES from "../../bench/languages";
import { unpackParseTable } from "../../src/source/parsing/parse-table";
import { loadGrammar } from "../../src/source/parsing/parser";
import { ERROR_TYPE_ID, TREATMENT, TreeWalker } from "../../src/source/parsing/tree-walker";

function withCursor(tree: Tree) {
  const nodes = [];
  const cursor = tree.walk();
  let depth = 0;
  do {
    nodes.push(cursor.nodeTypeId, cursor.currentFieldId, cursor.startIndex, cursor.endIndex, depth);
    if (cursor.gotoFirstChild()) depth++;
    else for (; depth > 0 && !cursor.gotoNextSibling(); depth--) cursor.gotoParent();
  } while (depth > 0);
  cursor.delete();
  return nodes;
}

/** Text to put in place of a few characters, so that the tree gets errors, missing tokens, comments and large tokens. */
const edit = fc.tuple(
  fc.nat(),
  fc.nat(12),
  fc.constantFrom("", "(", "}", '"', "/* 😀 */", " # é\n", "\n".repeat(200), "x".repeat(300), "<a>{", "\0"),
);

test.each([...Object.values(LANGUAGES), { ...LANGUAGES.typescript, grammar: "tsx" }])(
  "the walker and the unpacked parse table give the library's own tree, in $grammar",
  async ({ grammar: name, extension, project }) => {
    const grammar = await loadGrammar(name, []);
    unpackParseTable(grammar.memory, grammar.language);
    const untouched = new Parser().setLanguage(
      await Language.load(require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`)),
    );
    const keepAll = new Uint8Array(ERROR_TYPE_ID + 1).fill(TREATMENT.branch);
    const walker = new TreeWalker(grammar.memory, grammar.language, keepAll);
    const expectSame = (text: string) => {
      const [ours, theirs] = [grammar.tree(text)!, untouched.parse(text)!];
      expect(walker.flatten(ours, Infinity)!.join()).toBe(withCursor(theirs).join());
      ours.delete();
      theirs.delete();
    };
    const texts = Object.entries<string>(project([0])).flatMap(([file, text]) =>
      file.endsWith(extension) ? text : [],
    );
    for (const text of ["", ...texts]) expectSame(text);
    fc.assert(
      fc.property(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 4 }), (whole, edits) => {
        let text = whole.slice(0, 800);
        for (const [at, length, put] of edits) {
          const start = at % (text.length + 1);
          text = text.slice(0, start) + put + text.slice(start + length);
        }
        expectSame(text);
      }),
      { numRuns: 15 },
    );
  },
);
