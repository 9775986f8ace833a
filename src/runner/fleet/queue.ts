import { LIMITS } from "../../files/limits";
import { CouldNotTell, type Told } from "../../model/could-not-tell";
import { isRateLimit } from "../../state/list-stacks";

const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 30_000;

/** Runs a few commands at a time. When Pulumi Cloud rate-limits one, all of them wait, and that one is tried again. */
export class Queue {
  private running = 0;
  private readonly waiting: (() => void)[] = [];
  private pause?: Promise<void>;
  /** The milliseconds spent waiting since a command last got through. */
  private paused = 0;
  private refusal?: CouldNotTell;

  constructor(
    private readonly width: number,
    private readonly onPause?: (seconds: number) => void,
  ) {}

  async run<Result>(command: () => Promise<Told<Result>>): Promise<Told<Result>> {
    if (this.running < this.width) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await this.persist(command);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }

  private async persist<Result>(command: () => Promise<Told<Result>>): Promise<Told<Result>> {
    for (;;) {
      await this.pause;
      if (this.refusal) return this.refusal;
      const started = Date.now();
      const result = await command();
      if (!(result instanceof CouldNotTell && isRateLimit(result))) {
        this.paused = 0;
        return result;
      }
      // A current CLI has done some waiting of its own.
      this.pause ??= this.wait(Date.now() - started).finally(() => (this.pause = undefined));
    }
  }

  /** Exponential backoff: each pause is as long as all the earlier waiting, up to LONGEST_PAUSE. */
  private async wait(spent: number): Promise<void> {
    if (this.paused >= LIMITS.rateLimitSeconds * 1000) {
      this.refusal = new CouldNotTell(`Pulumi Cloud's rate limit did not lift within ${LIMITS.rateLimitSeconds} s`);
      return;
    }
    const length = Math.min(Math.max(this.paused, FIRST_PAUSE), LONGEST_PAUSE);
    this.paused += spent + length;
    this.onPause?.(Math.round(length / 1000));
    await new Promise((resolve) => setTimeout(resolve, length));
  }
}
