import type { ReportViolation, ResourceValidationArgs } from "@pulumi/policy";
import { usableOptions } from "../config/usable-options";
import { displayPath } from "../files/paths";
import { cached } from "../model/collections";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { Location } from "../model/location";
import type { Options, Policy } from "../model/policy";
import { type Resource, ROOT_STACK_TYPE, type StackResource } from "../model/resource";
import { lines, printable, printableLines } from "../model/text";
import { type Facts, PolicyRun, type ResourceVerdict } from "../runner/policy-run";
import { describeInternalError } from "./internal-error";
import { reportAdvisory } from "./sdk";
import type { Session } from "./session";

type SdkArgs = Pick<ResourceValidationArgs, "getConfig" | "notApplicable">;

/** A bug of ours, described without its message. */
interface Failure {
  readonly cause: string;
}

export type Result = Told<ResourceVerdict[]> | Failure;

/** Stands between the SDK and one policy, so that nothing the policy or its options do can end the run. */
export class Validator {
  hasWaived = false;
  private opened?: { readonly run: PolicyRun | Failure; readonly facts: Facts };
  private readonly failures = new Set<string>();

  constructor(
    private readonly policy: Policy,
    private readonly defaults: Options,
    private readonly session: Session,
  ) {}

  get isOpen(): boolean {
    return this.opened !== undefined;
  }

  /** Waits for the policy's facts, and takes its options from the SDK's first call. */
  async open(args: SdkArgs, report: ReportViolation): Promise<void> {
    const facts = await this.session.factsFor(this.policy);
    this.opened ??= { facts, run: guarded(() => new PolicyRun(this.policy, this.readOptions(args, report), facts)) };
  }

  checkResource(resource: Resource): Result {
    const type = this.policy.checkResource ? this.policy.resourceType : ROOT_STACK_TYPE;
    // Pulumi Cloud's audits count what passed, and a resource of another type has not.
    if (type && type !== resource.type && !this.opened?.facts.stack) return notAbout(type);
    return this.with((run) => run.checkResource(resource));
  }

  awaitsStack(): boolean {
    return this.policy.checkStack !== undefined && (!this.opened || this.with((run) => run.awaitsStack()) !== false);
  }

  checkStack(resources: readonly StackResource[]): Result {
    return this.with((run) => run.checkStack(resources));
  }

  deliver(result: Result, args: SdkArgs, report: ReportViolation): void {
    // So that Pulumi does not count it as passed. It throws, for the SDK to catch.
    if (result instanceof CouldNotTell) return args.notApplicable(inert(result.message));
    const failure = Array.isArray(result) ? guarded(() => this.report(result, report)) : result;
    if (failure) this.reportFailure(failure.cause, report);
  }

  private report(verdicts: readonly ResourceVerdict[], report: ReportViolation): undefined {
    for (const verdict of verdicts) {
      this.hasWaived ||= verdict.waiver !== undefined;
      if (verdict.waiver) this.session.countWaiver(verdict.waiver);
      else this.enforce(report, inert(describe(verdict, this.opened?.facts.files)), verdict.urn);
    }
  }

  /** Reports at the policy's level, but in a run that nothing may stop. */
  private enforce(report: ReportViolation, message: string, urn?: string): void {
    if (this.session.onlyWarns) reportAdvisory(report, lines(message, "This stops no destroy or refresh."), urn);
    else report(message, urn);
  }

  private with<Answer>(ask: (run: PolicyRun) => Answer): Answer | Failure {
    const run = this.opened?.run ?? { cause: "a check before the policy's facts" };
    return run instanceof PolicyRun ? guarded(() => ask(run)) : run;
  }

  private readOptions(args: SdkArgs, report: ReportViolation): Options {
    const given = { ...this.defaults, ...args.getConfig<Options>() };
    const { options, malformed, unknown } = usableOptions(this.policy, given);
    if (malformed.length > 0) this.enforce(report, describeProblems(malformed));
    if (unknown.length > 0) reportAdvisory(report, describeProblems(unknown));
    return options;
  }

  /** A warning and not a block, since a bug here must not stop a deployment. Each bug is reported once. */
  private reportFailure(cause: string, report: ReportViolation): void {
    if (this.failures.has(cause)) return;
    this.failures.add(cause);
    const message = lines(
      `The policy ${this.policy.name} stopped on an internal error (${cause}), so it did not check everything.`,
      "This is a bug in pulumi-safe-providers, not in your program. Please report it.",
    );
    reportAdvisory(report, message);
  }
}

const notAbout = cached((type: string) => new CouldNotTell(`This policy applies only to resources of type ${type}.`));

function guarded<Answer>(work: () => Answer): Answer | Failure {
  try {
    return work();
  } catch (error) {
    return { cause: describeInternalError(error) };
  }
}

function describe({ finding, remarks }: ResourceVerdict, files?: Facts["files"]): string {
  if (!("location" in finding) || !files || files instanceof CouldNotTell)
    return lines(finding.message, ...new Set(remarks));
  const place = ({ file, line }: Location): string => `${printable(displayPath(file, files.dir))}:${line}`;
  const way = (finding.related ?? []).map((step) => `  ${place(step)}: ${step.message}`);
  return lines(`${place(finding.location)}: ${finding.message}`, ...way, ...remarks);
}

function describeProblems(problems: readonly string[]): string {
  const message = lines(
    "The policy config has an error, and the policy ran without that part of it.",
    ...problems.map(printable),
    "Fix: correct the config. `safe-providers validate-config FILE` checks one offline.",
  );
  return inert(message);
}

/** Pulumi prints a message as it is. It would reject half a surrogate pair, and panic on a colour that it lacks. */
function inert(message: string): string {
  return printableLines(message.replace(/(?!\n)[\p{Cc}\p{Cs}]/gu, "\uFFFD")).join("\n");
}
