/** A range of a file's text, in UTF-16 code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const MAX_WORD = 40;
/** The word last seen with each hash. Summaries keep a great many, and most are the same few. */
const RECENT_WORDS = new Array<string>(1 << 14).fill("");

/** An equal string that V8 can compare by address, as it does with property names. */
export function interned(word: string): string {
  // An object with no prototype is a plain table. Any other would gain a hidden class for each word.
  const table = Object.create(null) as Record<string, true>;
  table[word] = true;
  return Object.keys(table)[0] as string;
}

function wordAt(text: string, start: number, end: number): string {
  const word = text.slice(start, end);
  if (word.length > MAX_WORD) return word;
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * 31 + text.charCodeAt(at)) | 0;
  const slot = hash & (RECENT_WORDS.length - 1);
  const recent = RECENT_WORDS[slot] as string;
  return recent === word ? recent : (RECENT_WORDS[slot] = interned(word));
}

/**
 * A plain copy of a tree-sitter node. Comments and punctuation are left out; keywords and operators are children whose
 * `type` is their text. No tree is deeper than the nesting limit, so a front end may recurse.
 */
export class SyntaxNode implements Span {
  // Declared only: a field that is defined here would be written twice for each of millions of nodes.
  declare readonly type: string;
  /** False for keywords and operators. */
  declare readonly isNamed: boolean;
  /** The grammar's name for this node's role in its parent. */
  declare readonly role: string | undefined;
  declare readonly start: number;
  declare readonly end: number;
  declare readonly children: readonly SyntaxNode[];
  declare private readonly source: string;

  constructor(
    type: string,
    isNamed: boolean,
    role: string | undefined,
    start: number,
    end: number,
    children: readonly SyntaxNode[],
    source: string,
  ) {
    this.type = type;
    this.isNamed = isNamed;
    this.role = role;
    this.start = start;
    this.end = end;
    this.children = children;
    this.source = source;
  }

  get text(): string {
    return wordAt(this.source, this.start, this.end);
  }

  /** The text less its first and last character: a string without its quotes. */
  get inner(): string {
    return wordAt(this.source, this.start + 1, Math.max(this.end - 1, this.start + 1));
  }

  get namedChildren(): readonly SyntaxNode[] {
    return this.children.every(isNamed) ? this.children : this.children.filter(isNamed);
  }

  get firstNamed(): SyntaxNode | undefined {
    return this.children.find(isNamed);
  }

  field(role: string): SyntaxNode | undefined {
    const { children } = this;
    for (let at = 0; at < children.length; at++) if (children[at]!.role === role) return children[at];
    return undefined;
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  childOfType(type: string): SyntaxNode | undefined {
    const { children } = this;
    for (let at = 0; at < children.length; at++) if (children[at]!.type === type) return children[at];
    return undefined;
  }

  has(type: string): boolean {
    return this.childOfType(type) !== undefined;
  }
}

function isNamed(node: SyntaxNode): boolean {
  return node.isNamed;
}

export interface SyntaxTree {
  readonly root: SyntaxNode;
  readonly comments: readonly Span[];
  /** What the grammar could not place. The nodes inside are still in the tree, under one of type `ERROR`. */
  readonly errors: readonly Span[];
}
