/**
 * Why a fact could not be had. A reader returns it in place of the fact, so that no caller can take it for "nothing
 * there". Code deep inside a reader throws it, and `told` turns it back into a value at the reader's edge.
 */
export class CouldNotTell extends Error {
  override readonly name: string = "CouldNotTell";
}

/** A fact, or why it could not be had. */
export type Told<Fact> = Fact | CouldNotTell;

/** Runs a reader. Any other error is a bug, and goes on up. */
export function told<Fact>(read: () => Fact): Told<Fact> {
  try {
    return read();
  } catch (error) {
    if (error instanceof CouldNotTell) return error;
    throw error;
  }
}

/** What a reader of many files found, and why it may not be all. */
export interface Partly<Facts> {
  readonly facts: Facts;
  readonly gaps: readonly CouldNotTell[];
}

/** Runs one of many readers. Why it could not tell goes into `gaps`, so that the others can go on. */
export function orGap<Fact>(gaps: CouldNotTell[], read: () => Fact): Fact | undefined {
  const fact = told(read);
  if (!(fact instanceof CouldNotTell)) return fact;
  if (!gaps.some(({ message }) => message === fact.message)) gaps.push(fact);
  return undefined;
}
