import type { ReportViolation } from "@pulumi/policy";
import { CouldNotTell } from "../model/could-not-tell";
import { lines, printable, printableLines } from "../model/text";
import type { Waiver } from "../model/waiver";
import { describeFinding } from "../runner/describe-finding";
import { MoveLedger } from "../waivers/allow-move";
import { summariseWaivers } from "../waivers/judge";
import { type Checker, Failure, type OptionProblems, type Result } from "./checker";
import { PLEASE_REPORT } from "./internal-error";
import { reportAdvisory } from "./sdk";
import type { Session } from "./session";

/** The SDK's ways to answer for one policy. */
export interface Outlet {
  readonly report: ReportViolation;
  /** It throws, for the SDK to catch. */
  notApplicable(reason: string): void;
}

/** Tells the engine and the user what the checks of one run found. */
export class Reporter {
  readonly ledger: MoveLedger;
  private readonly waivers: Waiver[] = [];
  private readonly failures = new Set<string>();
  private hasCompared = false;
  private isFinishing = false;

  constructor(
    private readonly session: Session,
    private readonly print: (message: string) => void,
  ) {
    this.ledger = new MoveLedger(session.stack?.config.allowedMoves ?? [], session.stack?.fullName);
  }

  deliver({ policy, facts }: Checker, result: Result, outlet: Outlet): void {
    // So that Pulumi does not count the policy as passed.
    if (result instanceof CouldNotTell) return outlet.notApplicable(inert(result.message));
    if (result instanceof Failure) return this.reportFailure(result, policy.needs.includes("state"), outlet);
    for (const judged of result) {
      if (judged.matchedEntry !== undefined) this.ledger.markUsed(judged.matchedEntry);
      if (judged.waiver) this.waivers.push(judged.waiver);
      else this.enforce(outlet, describeFinding(judged, facts.files, this.ledger), judged.urn);
    }
  }

  /** Called once for each enabled policy, before its first result. */
  introduce({ policy, problems, facts }: Checker, outlet: Outlet): void {
    this.hasCompared ||= policy.needs.includes("answers") && !(facts.state instanceof CouldNotTell);
    if (problems?.malformed.length) this.enforce(outlet, describeProblems(problems.malformed));
    if (problems?.unknown.length) reportAdvisory(outlet.report, inert(describeProblems(problems.unknown)));
  }

  /** Whether there is something to print when the run ends. */
  awaitsEnd(): boolean {
    return !this.isFinishing && this.closingNotes().length > 0;
  }

  /** Prints after the stack policies still to come, which all run before the next tick. */
  finish(): void {
    if (this.isFinishing) return;
    this.isFinishing = true;
    process.nextTick(() => {
      for (const note of this.closingNotes()) this.print(note);
    });
  }

  private closingNotes(): string[] {
    const summary = summariseWaivers(this.waivers);
    return [...(this.hasCompared ? this.ledger.notesOnUnused() : []), ...(summary === undefined ? [] : [summary])];
  }

  /** Reports at the policy's level, except in a run that no finding on a resource may stop. */
  private enforce({ report }: Outlet, message: string, urn?: string): void {
    if (this.session.onlyWarns)
      reportAdvisory(report, inert(lines(message, "This finding does not stop a destroy or a refresh.")), urn);
    else report(inert(message), urn);
  }

  /**
   * Each bug is reported once, as a warning. If its policy reads state, unchecked-state also reports it as a finding.
   */
  private reportFailure({ sentence }: Failure, readsState: boolean, { report }: Outlet): void {
    if (this.failures.has(sentence)) return;
    this.failures.add(sentence);
    if (readsState) this.print(lines(sentence, PLEASE_REPORT));
    else reportAdvisory(report, lines(sentence, PLEASE_REPORT));
  }
}

function describeProblems(problems: OptionProblems["malformed"]): string {
  return lines(
    "The policy config has an error, and the policy ran without that part of it.",
    ...problems.map(printable),
    "Fix: correct the config. `safe-providers validate-config FILE` checks one offline.",
  );
}

/**
 * Makes a message safe for Pulumi, which prints it unescaped, rejects half a surrogate pair, and panics on an unknown
 * colour directive.
 */
export function inert(message: string): string {
  return printableLines(message.replace(/(?!\n)[\p{Cc}\p{Cs}]/gu, "\uFFFD")).join("\n");
}
