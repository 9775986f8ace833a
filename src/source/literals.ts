// Any string, number or comment in a program can be a secret, and reports end up in CI logs.
import { languageOfFile } from "../knowledge/extensions";
import { loadLanguage } from "./languages";

/** Stands for each hidden UTF-16 code unit, so that columns stay as they were. It is a Unicode noncharacter. */
export const HIDDEN = "\uffff";

/** The node types of all our grammars that hold a value or free text: with delimiters, and without. */
const DELIMITED = [
  ...["comment", "line_comment", "block_comment", "html_comment", "hash_bang_line", "regex"],
  ...["string", "template_string", "template_literal_type", "interpolated_string_expression"],
  ...["string_literal", "raw_string_literal", "interpreted_string_literal", "verbatim_string_literal"],
  ...["character_literal", "rune_literal"],
];
const BARE = [
  ...["jsx_text", "preproc_arg", "format_specifier", "interpolation_format_clause"],
  ...[
    "number",
    "integer",
    "float",
    "int_literal",
    "float_literal",
    "imaginary_literal",
    "integer_literal",
    "real_literal",
  ],
  ...["decimal", "hex", "octal", "binary"].map((base) => `${base}_integer_literal`),
  ...["decimal_floating_point_literal", "hex_floating_point_literal"],
];
/** The node types of code interpolated into a string. */
const HOLES = ["template_substitution", "template_type", "interpolation", "string_interpolation"];
const OPENER = /^(?:\/[/*]?|#|[a-z$@]*("{3,}|'''|["'`]))/i;

/**
 * The text with the content of comments, strings, numbers and regular expressions hidden. `keeps` is asked about each
 * string, by its offset. A file with a syntax error gives `undefined`, because one stray quote turns every later string
 * into code.
 */
export async function hideLiterals(
  text: string,
  file: string,
  keeps: (offset: number) => boolean,
): Promise<string | undefined> {
  const id = languageOfFile(file);
  if (!id) return undefined;
  const [language, { loadGrammar }] = await Promise.all([loadLanguage(id), import("./parsing/parser")]);
  const tree = (await loadGrammar(language.grammar(file), language.leaves)).tree(language.respell?.(text) ?? text);
  try {
    if (!tree || tree.rootNode.hasError) return undefined;
    const hidden = new Uint8Array(text.length);
    // A node is visited before its descendants, so their choice to show or hide overrides its own.
    for (const node of tree.rootNode.descendantsOfType([...DELIMITED, ...BARE, ...HOLES])) {
      if (!node?.isNamed) continue;
      const { type, startIndex: start, endIndex: end } = node;
      const [opener = "", quote = ""] = (DELIMITED.includes(type) && OPENER.exec(text.slice(start, end))) || [];
      // The `(` before this string may be inside a comment, and then the string is no argument of a call.
      const isShown = HOLES.includes(type) || (quote !== "" && keeps(start) && !hidden[text.lastIndexOf("(", start)]);
      hidden.fill(isShown ? 0 : 1, start + opener.length, text.endsWith(quote, end) ? end - quote.length : end);
    }
    return text.replace(/[^\n]/g, (character, offset: number) => (hidden[offset] ? HIDDEN : character));
  } finally {
    tree?.delete();
  }
}
