/**
 * Why a fact could not be determined. A reader returns it in place of the fact, so that no caller can mistake a failure
 * for an empty result. Code deep inside a reader throws it, and `told` turns it back into a return value.
 */
export class CouldNotTell extends Error {
  override readonly name: string = "CouldNotTell";
}

/** A fact, or why it could not be determined. */
export type Told<Fact> = Fact | CouldNotTell;

/** Runs a reader, and returns the CouldNotTell that it throws. Any other error is a bug, and is rethrown. */
export function told<Fact>(read: () => Fact): Told<Fact> {
  try {
    return read();
  } catch (error) {
    if (error instanceof CouldNotTell) return error;
    throw error;
  }
}

/** What a reader of many files found, and the failures (`gaps`) that may leave it incomplete. */
export interface Partly<Facts> {
  readonly facts: Facts;
  readonly gaps: readonly CouldNotTell[];
}

/** Runs one of many readers. If it throws a CouldNotTell, that is added to `gaps` and the result is `undefined`. */
export function orGap<Fact>(gaps: CouldNotTell[], read: () => Fact): Fact | undefined {
  const fact = told(read);
  if (!(fact instanceof CouldNotTell)) return fact;
  if (!gaps.some(({ message }) => message === fact.message)) gaps.push(fact);
  return undefined;
}
