import type { SyntaxNode } from "../../syntax";

/** A cache is consulted at the start of a function, perhaps after taking a lock. */
const OPENING_STATEMENTS = 4;

/** Whether a function does its work once, and from then on returns a cached result. */
export function keepsItsResult(body: SyntaxNode | undefined): boolean {
  const all = body?.firstNamed?.children ?? [];
  const result = returned(all.at(-1));
  if (!body) return false;
  if (all.length <= 2 && /^[\w.]*once\w*\.Do\(/i.test(all[0]?.text.slice(0, 80) ?? "")) return true;
  return all.slice(0, OPENING_STATEMENTS).some((statement, position) => {
    // What follows `if kept == nil { … }` runs each time.
    const isFill = statement.field("condition")?.has("==") ?? false;
    if (isFill && all.slice(position + 1).some(({ text }) => /(?<!Unlock)\(/.test(text))) return false;
    if (!isFill && /(?<!Unlock)\(/.test(statement.field("consequence")?.text ?? "")) return false;
    const cache = statement.type === "if_statement" ? cacheIn(statement, result) : undefined;
    return cache !== undefined && assigns(body, cache);
  });
}

/** The variable or expression in which an `if` looks for a cached result. */
function cacheIn(statement: SyntaxNode, result: string | undefined): string | undefined {
  const early = returned(statement.field("consequence")?.firstNamed?.children.at(-1));
  const lookUp = statement.field("initializer");
  if (lookUp) return early === lookUp.field("left")?.firstNamed?.text ? lookUp.field("right")?.text : undefined;
  const condition = statement.field("condition");
  if (condition?.field("right")?.type !== "nil") return undefined;
  const tested = condition.field("left")?.text;
  return tested === (condition.has("!=") ? early : result) ? tested : undefined;
}

function returned(statement: SyntaxNode | undefined): string | undefined {
  return statement?.type === "return_statement" ? statement.firstNamed?.firstNamed?.text : undefined;
}

/** `err` is tested and returned in the same way, but is no cache. */
function assigns(node: SyntaxNode, place: string): boolean {
  if (/err(or)?\d*$/i.test(place)) return false;
  if (node.type === "assignment_statement") return node.field("left")?.firstNamed?.text === place;
  return node.children.some(
    (child) => /^(block|statement_list|if_statement)$|^assignment/.test(child.type) && assigns(child, place),
  );
}
