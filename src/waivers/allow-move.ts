import { ALLOW_MOVE_KEY, commandAllowing } from "../model/allowed-moves";
import type { Allowance } from "../model/finding";
import { quote } from "../model/text";

/** Keeps track, over one run, of the `allowMove` entries that were used and of those that were printed. */
export class MoveLedger {
  private readonly used = new Set<string>();
  private readonly printed = new Set<string>();

  /** `stack` is the name that `--stack` takes. */
  constructor(
    private readonly entries: readonly string[],
    private readonly stack?: string,
  ) {}

  markUsed(entry: string): void {
    this.used.add(entry);
  }

  /** A finding's last line. Its command holds the entries printed before it, so a run's last command allows them all. */
  offer({ lead, entry }: Allowance): string {
    this.printed.add(entry);
    return `${lead}: ${commandAllowing(this.entries, [...this.printed], this.stack)}`;
  }

  notesOnUnused(): string[] {
    return this.entries
      .filter((entry) => !this.used.has(entry))
      .map(
        (entry) =>
          `${ALLOW_MOVE_KEY} holds ${quote(entry)}, which matches no move in this run. Remove the entry once its move is done.`,
      );
  }
}
