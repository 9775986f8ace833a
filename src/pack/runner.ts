import type { ReportViolation, ResourceValidationArgs } from "@pulumi/policy";
import { usableOptions } from "../config/usable-options";
import type { Options, Policy } from "../model/policy";
import { describeInternalError } from "./internal-error";
import { PolicyRun, type Result } from "./policy-run";
import { reportFinding, reportWarning } from "./report";
import type { Session } from "./session";

type SdkArgs = Pick<ResourceValidationArgs, "getConfig" | "notApplicable">;

/** Stands between the SDK and one policy, so that nothing the policy or its options do can end the run. */
export class Runner {
  private run?: PolicyRun;
  private readonly failures = new Set<string>();

  constructor(
    private readonly policy: Policy,
    private readonly defaults: Options,
    private readonly session: Session,
    private readonly onWaiver: () => void,
  ) {}

  async validate(args: SdkArgs, report: ReportViolation, check: (run: PolicyRun) => Result): Promise<void> {
    const program = await this.session.program;
    let result: Result;
    try {
      this.run ??= new PolicyRun(this.policy, this.readOptions(args, report), this.session, program);
      result = check(this.run);
    } catch (error) {
      this.reportFailure(describeInternalError(error), report);
      return;
    }
    for (const { urn, message, waiver } of result.outcomes) {
      if (waiver) {
        this.session.countWaiver(waiver);
        this.onWaiver();
      } else {
        reportFinding(report, message, urn);
      }
    }
    // It throws, for the SDK to catch.
    if (result.notApplicable !== undefined) args.notApplicable(result.notApplicable);
  }

  private readOptions(args: SdkArgs, report: ReportViolation): Options {
    const given = { ...this.defaults, ...args.getConfig<Options>() };
    const { options, malformed, unknown } = usableOptions(this.policy, given);
    if (malformed.length > 0) reportFinding(report, describeProblems(malformed));
    if (unknown.length > 0) reportWarning(report, describeProblems(unknown));
    return options;
  }

  /** A warning and not a block, since a bug here must not stop a deployment. Each bug is reported once. */
  private reportFailure(cause: string, report: ReportViolation): void {
    if (this.failures.has(cause)) return;
    this.failures.add(cause);
    const lines = [
      `The policy ${this.policy.name} stopped on an internal error (${cause}), so it did not check everything.`,
      "This is a bug in pulumi-safe-providers, not in your program. Please report it.",
    ];
    reportWarning(report, lines.join("\n"));
  }
}

function describeProblems(problems: readonly string[]): string {
  return [
    "The policy config has an error, and the policy ran without that part of it.",
    ...problems,
    "Fix: correct the config. `safe-providers validate-config FILE` checks one offline.",
  ].join("\n");
}
