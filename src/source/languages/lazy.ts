import type { FunctionSummary } from "../summary";
import type { SyntaxNode } from "../syntax";

/** A body that starts `field ??=`, or by asking whether a field is missing, and that goes on to fill that field. */
const LAZY =
  /^(?:=>|[{(])?\s*(?:(?:return\s+\(?)?[\w$.#]+\s*(?:\?\?|\|\|)=|if\s*\(!?([\w$.#]+)\s*(?:(?:[!=]==?|is|is not)\s*(?:null|undefined))?\)[^]{0,200}?\1\s*=[^=])/;

/** Whether a function in TypeScript, C# or Java does its work once, and from then on returns what it kept. */
export function keepsItsResult({ parameters }: FunctionSummary, body: SyntaxNode | undefined): boolean {
  // More statements than the test, the assignment and the return may do anything.
  return parameters.length === 0 && !!body && body.namedChildren.length <= 3 && LAZY.test(body.text);
}
