/** A range of a file's text, in UTF-16 code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * A plain copy of a tree-sitter node. Comments and punctuation are left out; keywords and operators are children whose
 * `type` is their text. No tree is deeper than the nesting limit, so a front end may recurse.
 */
export class SyntaxNode implements Span {
  constructor(
    readonly type: string,
    /** False for keywords and operators. */
    readonly isNamed: boolean,
    /** The grammar's name for this node's role in its parent. */
    readonly role: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly children: readonly SyntaxNode[],
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** The text without its first and last character: a string without its quotes. */
  get inner(): string {
    return this.source.slice(this.start + 1, Math.max(this.end - 1, this.start + 1));
  }

  get namedChildren(): readonly SyntaxNode[] {
    return this.children.every(isNamed) ? this.children : this.children.filter(isNamed);
  }

  get firstNamed(): SyntaxNode | undefined {
    return this.children.find(isNamed);
  }

  field(role: string): SyntaxNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  childOfType(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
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
  /** The spans of syntax errors. The nodes inside them are still in the tree, under a node of type `ERROR`. */
  readonly errors: readonly Span[];
}
