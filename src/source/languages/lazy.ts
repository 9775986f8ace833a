import type { SyntaxNode } from "../syntax";

/** A lazy accessor is short, and a longer body is not worth searching. */
const MAX_LENGTH = 2000;
const ASSIGNS_IF_MISSING = /^[^;]*(\?\?=|\|\|=)/;
const TESTED = /^\{\s*if\s*\(\s*!?\s*([\w$.#]+)\s*(?:(?:[!=]==?|is(?: not)?)\s*(?:undefined|null)\s*)?\)/;

/**
 * Whether a function's body, in a language with braces, makes its result only the first time: it opens with `x ??= …`,
 * or with a test of `x` that an assignment to `x` follows.
 */
export function isLazy(body: SyntaxNode | undefined): boolean {
  if (!body || body.end - body.start > MAX_LENGTH) return false;
  const { text } = body;
  const tested = TESTED.exec(text)?.[1];
  return tested
    ? text.replace(/\s+/g, "").split(`${tested}=`).slice(1).some(isAssignment)
    : ASSIGNS_IF_MISSING.test(text);
}

function isAssignment(afterEquals: string): boolean {
  return !afterEquals.startsWith("=");
}
