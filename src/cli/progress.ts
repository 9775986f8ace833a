import { count } from "../model/text";

const QUIET_MILLISECONDS = 700;
const REDRAW_MILLISECONDS = 100;
const CLEAR_LINE = "\r\x1b[K";

interface Output {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** One line on a terminal, once a run has taken long enough to wonder about. The work is synchronous, so no timers. */
export class Progress {
  private files = 0;
  private position = "";
  private drawn = false;
  private nextDraw = Date.now() + QUIET_MILLISECONDS;

  constructor(private readonly output: Output) {}

  startUnit(index: number, total: number): void {
    this.position = total > 1 ? ` folder ${index + 1} of ${total}` : "";
    this.draw();
  }

  readFile(): void {
    this.files++;
    this.draw();
  }

  clear(): void {
    if (this.drawn) this.output.write(CLEAR_LINE);
  }

  private draw(): void {
    if (!this.output.isTTY || Date.now() < this.nextDraw || process.env.TERM === "dumb") return;
    this.nextDraw = Date.now() + REDRAW_MILLISECONDS;
    this.drawn = true;
    this.output.write(`${CLEAR_LINE}Checking${this.position}: ${count(this.files, "source file")} read`);
  }
}
