import { count } from "../model/text";

const QUIET_MILLISECONDS = 700;
const REDRAW_MILLISECONDS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

interface Output {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** One line on a terminal, once a run has taken long enough to wonder about. A check is synchronous, so no timers. */
export class Progress {
  private files = 0;
  private position = "";
  private bar = "Listing stacks";
  private drawn = false;
  private readonly started = Date.now();
  private nextDraw = this.started + QUIET_MILLISECONDS;

  constructor(private readonly output: Output) {}

  startUnit(index: number, total: number): void {
    this.position = total > 1 ? ` folder ${index + 1} of ${total}` : "";
    this.drawCheck();
  }

  readFile(): void {
    this.files++;
    this.drawCheck();
  }

  readStacks(done: number, total: number): void {
    const filled = Math.floor((BAR_WIDTH * done) / Math.max(total, 1));
    this.bar = `[${"#".repeat(filled).padEnd(BAR_WIDTH, ".")}] ${done} of ${count(total, "stack")} read`;
    // These come far apart, so one that is left out would leave the bar standing still.
    this.draw(this.bar, true);
  }

  previewed(resources: number): void {
    this.draw(`Previewing for ${Math.round((Date.now() - this.started) / 1000)} s: ${count(resources, "resource")}`);
  }

  pause(seconds: number): void {
    this.draw(`${this.bar}, rate limit: waiting ${seconds} s`, true);
  }

  clear(): void {
    if (this.drawn) this.output.write(CLEAR_LINE);
  }

  private drawCheck(): void {
    this.draw(`Checking${this.position}: ${count(this.files, "source file")} read`);
  }

  private draw(line: string, atOnce = false): void {
    if (!this.output.isTTY || (!atOnce && Date.now() < this.nextDraw) || process.env.TERM === "dumb") return;
    this.nextDraw = Date.now() + REDRAW_MILLISECONDS;
    this.drawn = true;
    this.output.write(CLEAR_LINE + line);
  }
}
