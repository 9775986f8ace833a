/** Public. `trouble` wins over `blocked`: a run that could not look at everything says so first. */
export const EXIT = { ok: 0, blocked: 1, trouble: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A command line that makes no sense. It is shown with a pointer to the help. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
