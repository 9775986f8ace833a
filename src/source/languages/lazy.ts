import type { FunctionSummary } from "../summary";
import type { SyntaxNode } from "../syntax";

// Recognises caching functions and stubs by the shape of their bodies, in TypeScript, C# and Java.

const FILLS = /^(?:=>|\(|return\b|\s)*([\w$.#]+)\s*(?:\?\?|\|\|)=/;
const TESTS = /^if\s*\((!?)([\w$.#]+)\s*(?:(===?|is(?! not))|!==?|is not)?\s*(?:null|undefined)?\)/;
const RETURNS = /\breturn\s+([\w$.#]+)!?\s*;?\s*\}?$/;

/** Whether a function does its work once, and from then on returns a cached result. */
export function keepsItsResult({ parameters }: FunctionSummary, body: SyntaxNode | undefined): boolean {
  if (parameters.length > 0 || !body) return false;
  const [first, ...rest] = body.type.endsWith("block") ? body.namedChildren : [body];
  if (!first) return false;
  const [, not, tested, equals] = TESTS.exec(first.text) ?? [];
  const kept = FILLS.exec(first.text)?.[1] ?? tested;
  if (!kept || first.field("alternative")) return false;
  const returnsKept = (node: SyntaxNode): boolean => RETURNS.exec(node.text.slice(-200))?.[1] === kept;
  if (
    tested &&
    !body.text
      .split(kept)
      .slice(2)
      .some((after) => /^\s*=[^=]/.test(after))
  )
    return false;
  // After `if (kept) return kept;` all the rest runs once. Otherwise whatever follows runs each time.
  if (tested && !not && !equals) return /^[\s{]*return\b[^(]*$/.test(first.field("consequence")?.text ?? "");
  return rest.every((each) => each.type === "return_statement" && (returnsKept(each) || !each.text.includes("(")));
}

/** Whether a method has no body, or one that only throws. */
export function isStub(body: SyntaxNode | undefined): boolean {
  return !body || (body.firstNamed?.type.startsWith("throw_") ?? false);
}
