/** A range of a file's text, in UTF-16 code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const MAX_WORD = 40;

/** A file's text. It gives one string for all occurrences of a word, since summaries keep a great many. */
export class SourceText {
  private readonly words = new Map<string, string>();

  constructor(private readonly text: string) {}

  slice(start: number, end: number): string {
    const word = this.text.slice(start, end);
    if (word.length > MAX_WORD) return word;
    const known = this.words.get(word);
    if (known === undefined) this.words.set(word, word);
    return known ?? word;
  }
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
    private readonly source: SourceText,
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
