/** A position in a file. Lines and columns start at 1, and columns count UTF-16 code units. */
export interface Location {
  /** An absolute path. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** How many characters to underline. */
  readonly length?: number;
  /** The first line of the statement around this position, where a waiver comment may stand. */
  readonly statementLine?: number;
}

/** A location that helps to explain a finding. */
export interface RelatedLocation extends Location {
  readonly message: string;
}

/** Turns offsets in one text into lines and columns. */
export class LineIndex {
  private readonly starts: number[] = [0];

  constructor(text: string) {
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) this.starts.push(end + 1);
  }

  position(offset: number): { line: number; column: number } {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (this.starts[low] ?? 0) + 1 };
  }
}
