import type { Run } from "../model/policy";
import { isRecord } from "../model/values";
import { stackConfigFrom } from "../project/stack-config";
import { dayOf } from "../waivers/exemptions";
import { summariseWaivers, type Waiver } from "../waivers/judge";
import type { Host } from "./host";
import { openProgram, type Program } from "./program";

/** What all policies share in one preview, update or audit. Pulumi starts a new process for each. */
export class Session {
  /** Nothing in an audit. */
  readonly stack: Run["stack"];
  /** Fixed at the start, so that an exemption cannot expire halfway through an update. */
  readonly today: string;
  readonly program: Promise<Program>;
  private readonly waivers: Waiver[] = [];
  private waiversPrinted = 0;

  constructor(readonly host: Host) {
    const name = host.env.PULUMI_NODEJS_STACK;
    this.stack = name ? { name, config: stackConfigFrom(parseStackConfig(host)) } : undefined;
    this.today = dayOf(host.now());
    // Starting now overlaps the analysis with the start of the program. An audit must not read any project.
    this.program = this.stack ? openProgram(host) : Promise.resolve({});
  }

  countWaiver(waiver: Waiver): void {
    this.waivers.push(waiver);
  }

  /** Prints the count after the stack policies still to come, which all run before the next tick. */
  finish(): void {
    process.nextTick(() => {
      const summary = this.waivers.length > this.waiversPrinted ? summariseWaivers(this.waivers) : undefined;
      this.waiversPrinted = this.waivers.length;
      if (summary !== undefined) this.host.print(summary);
    });
  }
}

/** Current CLIs leave the variable unset for a stack with no config. */
function parseStackConfig(host: Host): Record<string, unknown> {
  try {
    const values: unknown = JSON.parse(host.env.PULUMI_CONFIG || "{}") ?? {};
    if (isRecord(values)) return values;
  } catch {
    // The parser's message would quote decrypted secrets.
  }
  host.print("PULUMI_CONFIG does not hold a JSON object, so the stack's config counts as empty.");
  return {};
}
