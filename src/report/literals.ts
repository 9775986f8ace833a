import { extname } from "node:path";

// Any string or comment in a program can be a secret, and reports end up in CI logs. So a code frame shows code
// and resource names only. This is a lexer, not a parser: it must also serve files that could not be parsed.

/** Stands for each hidden UTF-16 code unit, so that columns stay as they were. It is a Unicode noncharacter. */
export const HIDDEN = "\uffff";

interface Quoting {
  readonly opener: string;
  readonly closer: string;
  readonly multiline: boolean;
  /** Whether a backslash is plain text. */
  readonly raw: boolean;
  /** What starts code inside the string. */
  readonly hole?: "${" | "{";
}

interface Syntax {
  /** Finds the next comment or regular expression (group 1), the next opening quote (group 2), or a brace. */
  readonly next: RegExp;
  quoting(prefix: string, quote: string): Omit<Quoting, "opener" | "closer">;
}

const COMMENT = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)`;
const REGULAR_EXPRESSION = String.raw`\/(?<=(?:[(,=:[!&|?{;>]|return)\s{0,80}\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}\/`;

function syntax(skipped: string, quotes: string, quoting: Syntax["quoting"]): Syntax {
  return { next: new RegExp(`(${skipped})|(${quotes})|[{}]`, "g"), quoting };
}

const JAVASCRIPT = syntax(`${COMMENT}|${REGULAR_EXPRESSION}`, "[\"'`]", (_, quote) =>
  quote === "`" ? { multiline: true, raw: false, hole: "${" } : { multiline: false, raw: false },
);

const SYNTAXES: Readonly<Record<string, Syntax>> = {
  ".py": syntax("#.*", `(?:\\b[a-zA-Z]{1,2})?(?:"""|'''|["'])`, (prefix, quote) => ({
    multiline: quote.length > 1,
    raw: false,
    hole: /^r?fr?$/i.test(prefix) ? "{" : undefined,
  })),
  ".go": syntax(COMMENT, "[\"'`]", (_, quote) => ({ multiline: quote === "`", raw: quote === "`" })),
  ".java": syntax(COMMENT, `"""|["']`, (_, quote) => ({ multiline: quote.length > 1, raw: false })),
  ".cs": syntax(COMMENT, `(?:@\\$?|\\$@)"|\\\${0,9}(?:"{3,}|")|'`, (prefix, quote) => {
    const raw = prefix.includes("@") || quote.length > 1;
    return { multiline: raw, raw, hole: prefix.replace("@", "") === "$" ? "{" : undefined };
  }),
};

/** The text with the content of comments and strings hidden. `keeps` is asked about each string, by its offset. */
export function hideLiterals(text: string, file: string, keeps: (offset: number) => boolean): string {
  const language = SYNTAXES[extname(file)] ?? JAVASCRIPT;
  const parts: string[] = [];
  /** For each open brace, the string that its closing brace leads back into. */
  const braces: ({ quoting: Quoting; kept: boolean } | undefined)[] = [];
  let position = 0;
  const take = (end: number, shown: boolean): void => {
    const part = text.slice(position, end);
    parts.push(shown ? part : part.replace(/[^\n]/g, HIDDEN));
    position = end;
  };
  const takeString = (quoting: Quoting, kept: boolean): void => {
    const { end, stop } = scanString(text, position, quoting);
    take(end, kept);
    take(end + stop.length, true);
    if (stop === quoting.hole) braces.push({ quoting, kept });
  };

  for (;;) {
    language.next.lastIndex = position;
    const match = language.next.exec(text);
    if (!match) return parts.join("") + text.slice(position);
    const [token, skipped, opener] = match;
    if (skipped) take(match.index + (/^\/[/*]/.test(token) ? 2 : 1), true);
    take(match.index + token.length, !skipped);
    if (opener) {
      const closer = opener.replace(/^[^"'`]+/, "");
      takeString({ opener, closer, ...language.quoting(opener.slice(0, -closer.length), closer) }, keeps(match.index));
    } else if (token === "{") {
      braces.push(undefined);
    } else if (token === "}") {
      const resumed = braces.pop();
      if (resumed) takeString(resumed.quoting, resumed.kept);
    }
  }
}

/** Where a string's text ends, and what stands there: its closing quote, the start of a hole, or nothing. */
function scanString(text: string, start: number, quoting: Quoting): { end: number; stop: string } {
  const { opener, closer, multiline, raw, hole } = quoting;
  for (let end = start; end < text.length; end++) {
    const pair = text.slice(end, end + 2);
    const isEscape =
      (!raw && pair[0] === "\\") || (hole === "{" && pair === "{{") || (opener.includes("@") && pair === '""');
    if (isEscape) end++;
    else if (text.startsWith(closer, end)) return { end, stop: closer };
    else if (hole && pair.startsWith(hole)) return { end, stop: hole };
    else if (!multiline && pair[0] === "\n") return { end, stop: "" };
  }
  return { end: text.length, stop: "" };
}
