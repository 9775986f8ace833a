import { streamingJson } from "../../files/lazy-modules";
import { LIMITS } from "../../files/limits";
import { CouldNotTell } from "../../model/could-not-tell";
import type { Properties } from "../../model/resource";
import { isRecord } from "../../model/values";
import type { Plan } from "./plan";
import type { EngineStep } from "./step";

/** Takes a plan's text as it comes. Both methods throw a CouldNotTell, whose reason completes "The file …". */
export interface PlanReader {
  write(text: string): void;
  end(): void;
}

const CUT_OFF = "is cut off before the end of the preview";
const END_OF_STEP = /^\{"sequence":\d+,"timestamp":\d+,"resOutputsEvent":/;

/** Reads what `--event-log` writes: one event on each line. */
export class EventReader implements PlanReader {
  private unfinished = "";
  private line = 0;
  private isWhole = false;
  private readonly refreshing = new Set<string>();

  constructor(private readonly plan: Plan) {}

  write(text: string): void {
    const lines = text.split(/\r\n?|\n/);
    lines[0] = this.unfinished + lines[0];
    this.unfinished = lines.pop() ?? "";
    for (const line of lines) this.read(line, "has something other than one whole event");
    if (this.unfinished.length > LIMITS.planStepBytes) throw tooLarge();
  }

  end(): void {
    this.read(this.unfinished, "is cut off");
    if (!this.isWhole) throw new CouldNotTell(CUT_OFF);
  }

  private read(line: string, fault: string): void {
    this.line++;
    // Half of a log's events mark the end of a step, and those matter only for a refresh.
    if (line.trim() === "" || (this.refreshing.size === 0 && END_OF_STEP.test(line))) return;
    const event = parseOrNothing(line);
    if (!isRecord(event)) throw new CouldNotTell(`${fault} in line ${this.line}`);
    asPlan(() => this.add(event as Readonly<Record<string, Properties | undefined>>));
  }

  private add(event: Readonly<Record<string, Properties | undefined>>): void {
    const { plan } = this;
    const { resourcePreEvent, resOutputsEvent, preludeEvent, diagnosticEvent, policyEvent, summaryEvent } = event;
    if (resourcePreEvent) {
      const step = stepOf(resourcePreEvent.metadata);
      if (step.op === "refresh") this.refreshing.add(step.urn);
      plan.add(step);
    }
    if (resOutputsEvent) {
      // When a refresh does not find the resource, the step begins as "refresh" and ends as "delete".
      const { op, urn } = stepOf(resOutputsEvent.metadata);
      if (op === "delete" && this.refreshing.has(urn)) plan.missing.add(urn);
      this.refreshing.delete(urn);
    }
    if (preludeEvent && this.isWhole) throw new CouldNotTell("holds more than one run");
    if (preludeEvent) plan.setConfig(preludeEvent.config);
    if (diagnosticEvent) plan.addDiagnostic(diagnosticEvent);
    if (policyEvent?.enforcementLevel === "mandatory") {
      plan.addDiagnostic({
        severity: "error",
        message: `${String(policyEvent.policyName)}: ${String(policyEvent.message)}`,
      });
    }
    if (summaryEvent || event.cancelEvent) this.isWhole = true;
  }
}

/** Reads what `preview --json` prints, one step at a time. */
export class DigestReader implements PlanReader {
  private sinceValue = 0;
  private readonly parser = new (streamingJson().JSONParser)({
    paths: ["$.config", "$.steps.*", "$.diagnostics.*"],
    keepStack: false,
  });

  /** With `onlyDetails`, the plan has the steps already, from the event log of the same run. */
  constructor(plan: Plan, onlyDetails = false) {
    this.parser.onValue = ({ value, key, stack }) => {
      this.sinceValue = 0;
      if (!isRecord(value)) throw notAPlan();
      if (key === "config") plan.setConfig(value);
      else if (stack[1]?.key === "diagnostics") plan.addDiagnostic(value);
      else {
        const step = checked(value);
        asPlan(() => {
          if (!onlyDetails) plan.add(step);
          plan.addDetails(step);
        });
      }
    };
    this.parser.onError = (error) => {
      if (error instanceof CouldNotTell) throw error;
      // The parser's own message is not shown, since it quotes the plan.
      throw new CouldNotTell(this.parser.isEnded ? "goes on after the end of its JSON" : "is not valid JSON");
    };
  }

  write(text: string): void {
    this.sinceValue += text.length;
    this.parser.write(text);
    if (this.sinceValue > LIMITS.planStepBytes) throw tooLarge();
  }

  end(): void {
    if (!this.parser.isEnded) throw new CouldNotTell(CUT_OFF);
  }
}

function stepOf(metadata: unknown): EngineStep {
  if (!isRecord(metadata)) throw notAPlan();
  const { op, urn, keys, diffs, detailedDiff, old } = metadata;
  return checked({
    op,
    urn,
    replaceReasons: keys,
    diffReasons: diffs,
    detailedDiff,
    oldState: old,
    newState: metadata.new,
  });
}

function checked(step: Properties): EngineStep {
  if (typeof step.op !== "string" || typeof step.urn !== "string" || !step.urn.startsWith("urn:")) throw notAPlan();
  return step as unknown as EngineStep;
}

/**
 * Reports a malformed step as such. A field of the wrong type throws a TypeError where it is used, and very deep
 * nesting a RangeError.
 */
function asPlan(read: () => void): void {
  try {
    read();
  } catch (error) {
    throw error instanceof TypeError || error instanceof RangeError ? notAPlan() : error;
  }
}

function parseOrNothing(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function notAPlan(): CouldNotTell {
  return new CouldNotTell("holds a step that is not in the form that Pulumi writes");
}

function tooLarge(): CouldNotTell {
  return new CouldNotTell(`holds a step that is larger than the limit of ${LIMITS.planStepBytes / 2 ** 20} MB`);
}
