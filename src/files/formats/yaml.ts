import type { CST, ErrorCode, Lexer, ParsedNode, Document as YamlDocument } from "yaml";
import type { WaiverComment } from "../../model/source";
import { InputError } from "../input-error";
import { yaml } from "../lazy-modules";
import { LIMITS } from "../limits";
import { type Document, type Keys, locateKey, type TextFile, TOO_DEEP } from "./document";

/** Numbers stay text, so that version 6.10 is not 6.1. The library's check for repeated keys is quadratic. */
const OPTIONS = { schema: "failsafe", merge: true, uniqueKeys: false, strict: false, logLevel: "error" } as const;

/** Our own words for each error, since the library's messages may quote the file. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "unknown escape sequence",
  BAD_INDENT: "bad indentation, or a bracket that is not closed",
  BAD_SCALAR_START: "a value that starts with this character needs quotes",
  BLOCK_AS_IMPLICIT_KEY: "bad indentation, or a value with a colon that needs quotes",
  MISSING_CHAR: "a quote, bracket, comma, colon or dash is missing",
  MULTILINE_IMPLICIT_KEY: "a key lacks its colon, or the space after it",
  TAB_AS_INDENT: "tab characters must not be used in indentation",
};

/** Parses YAML as Pulumi does: the first document counts, merge keys work, and a repeated key is an error. */
export function parseYaml(source: TextFile): Document {
  const document = composeYaml(source);
  const { keys } = layOut(document?.contents ?? null, source);
  let value: unknown;
  try {
    value = document?.toJS({ maxAliasCount: -1 }) ?? undefined;
  } catch {
    throw invalid(source, "only mappings can be merged", source.text.indexOf("<<"));
  }
  return {
    file: source.file,
    value,
    locate: (...path) => locateKey(source, keys, path),
    waiverComments: () => (source.text.includes(MARKER) ? waiverCommentsIn(source) : []),
  };
}

/** The first document as the library's nodes, which know their place in the text. */
export function composeYaml(source: TextFile): YamlDocument.Parsed | undefined {
  const [document] = new (yaml().Composer)({ ...OPTIONS, customTags: ["null", "bool"] }).compose(tokensOf(source));
  const [error] = document?.errors ?? [];
  if (error) throw invalid(source, CAUSES[error.code] ?? error.code.toLowerCase().replaceAll("_", " "), error.pos[0]);
  return document;
}

function invalid(source: TextFile, cause: string, offset: number): InputError {
  return source.syntaxError("YAML", cause, source.at(Math.min(offset, source.text.trimEnd().length)).line);
}

/** Unlike the standard, Pulumi's parser lets lines inside quotes and brackets have any indentation. */
function lenientLexer(): Lexer {
  const lexer = new (yaml().Lexer)();
  const internals = lexer as unknown as Record<string, unknown>;
  for (const step of ["parseQuotedScalar", "parseFlowCollection"]) {
    const original = internals[step] as () => unknown;
    internals[step] = () => original.call(Object.assign(lexer, { indentNext: 0 }));
  }
  return lexer;
}

/** Stops at our limits before a syntax tree has been built past them. */
function* tokensOf(source: TextFile): Generator<CST.Token> {
  // eslint-disable-next-line no-control-regex -- YAML forbids them, and the lexer uses some as its own marks
  const control = source.text.search(/[\0-\x08\x0b-\x1f]/);
  if (control >= 0) throw invalid(source, "control characters are not allowed", control);
  const { CST, Parser } = yaml();
  let values = 0;
  // A value takes at least two characters, so most files need no counting.
  for (const lexeme of source.text.length > LIMITS.yamlValues ? lenientLexer().lex(source.text) : []) {
    if ((lexeme === CST.SCALAR || /^["'[{*]|^-$/.test(lexeme)) && ++values > LIMITS.yamlValues) {
      throw new InputError(source.file, `has more than the limit of ${LIMITS.yamlValues} keys and values`);
    }
  }
  const parser = new Parser();
  for (const lexeme of lenientLexer().lex(source.text)) {
    yield* parser.next(lexeme);
    // The document and the innermost scalar are on the stack too.
    if (parser.stack.length > LIMITS.dataNesting + 2) throw source.error(TOO_DEEP, parser.offset);
  }
  yield* parser.end();
}

/** Where a node's keys stand, and how many values it holds once its aliases are expanded. */
interface Layout {
  size: number;
  keys?: Keys;
}

function layOut(root: ParsedNode | null, source: TextFile): Layout {
  const { isAlias, isMap, isScalar, isSeq } = yaml();
  const anchors = new Map<string, Layout>();
  let aliased = 0;
  const visit = (node: ParsedNode | null): Layout => {
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) throw invalid(source, "unidentified alias", node.range[0]);
      if ((aliased += target.size) <= LIMITS.yamlAliases) return target;
      throw source.error(`has aliases that expand past the limit of ${LIMITS.yamlAliases} values`, node.range[0]);
    }
    // An alias inside its own anchor would expand for ever.
    const layout: Layout = { size: Infinity };
    if (node?.anchor) anchors.set(node.anchor, layout);
    let size = 1;
    for (const item of isSeq(node) ? node.items : []) size += visit(item).size;
    for (const pair of isMap(node) ? node.items : []) {
      size += visit(pair.key).size;
      const value = visit(pair.value);
      size += value.size;
      if (!isScalar(pair.key) || typeof pair.key.value !== "string") continue;
      const [offset, end] = pair.key.range;
      if (layout.keys?.has(pair.key.value)) throw invalid(source, "duplicated mapping key", offset);
      (layout.keys ??= new Map()).set(pair.key.value, { offset, length: end - offset, keys: value.keys });
    }
    return Object.assign(layout, { size });
  };
  return visit(root);
}

const MARKER = "safe-providers-ignore";

/** A waiver comment applies to its own line if that has content, or else to the next line that has. */
function waiverCommentsIn(source: TextFile): WaiverComment[] {
  const { DOCUMENT, FLOW_END, SCALAR } = yaml().CST;
  const comments: WaiverComment[] = [];
  const blank = /\s+|#.*|^---/my;
  let [offset, target, previous] = [0, 0, ""];
  for (const lexeme of lenientLexer().lex(source.text)) {
    const mark = lexeme.startsWith("#") && previous !== SCALAR ? lexeme.indexOf(MARKER) : -1;
    if (mark >= 0) {
      const text = lexeme.slice(mark).trimEnd();
      blank.lastIndex = target = Math.max(target, source.text.lastIndexOf("\n", offset) + 1);
      while (blank.test(source.text)) target = blank.lastIndex;
      comments.push({ location: source.at(offset + mark, text.length), text, targetLine: source.at(target).line });
    }
    if (![DOCUMENT, FLOW_END, SCALAR].includes(lexeme)) offset += lexeme.length;
    previous = lexeme;
  }
  return comments;
}
