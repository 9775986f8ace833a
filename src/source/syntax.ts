/** A range of a file's text, in UTF-16 code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const NO_CHILDREN: readonly SyntaxNode[] = [];

/**
 * A plain copy of a tree-sitter node. Comments and punctuation are left out; keywords and operators are children whose
 * `type` is their text. No tree is deeper than the nesting limit, so a front end may recurse.
 */
export class SyntaxNode implements Span {
  children: readonly SyntaxNode[] = NO_CHILDREN;

  constructor(
    readonly type: string,
    /** False for keywords and operators. */
    readonly isNamed: boolean,
    /** The grammar's name for this node's role in its parent. */
    readonly role: string | undefined,
    readonly start: number,
    readonly end: number,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get namedChildren(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed);
  }

  get firstNamed(): SyntaxNode | undefined {
    return this.children.find((child) => child.isNamed);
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

  add(child: SyntaxNode): void {
    if (this.children === NO_CHILDREN) this.children = [child];
    else (this.children as SyntaxNode[]).push(child);
  }
}

export interface SyntaxTree {
  readonly root: SyntaxNode;
  readonly comments: readonly Span[];
  /** What the grammar could not place. The nodes inside are still in the tree, under one of type `ERROR`. */
  readonly errors: readonly Span[];
}
