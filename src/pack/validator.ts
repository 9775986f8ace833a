import type { ReportViolation, ResourceValidationArgs } from "@pulumi/policy";
import { usableOptions } from "../config/usable-options";
import { displayPath } from "../files/paths";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { Location } from "../model/location";
import type { Options, Policy } from "../model/policy";
import { lines, printable, printableLines } from "../model/text";
import { type Facts, PolicyRun, type ResourceVerdict } from "../runner/policy-run";
import { describeInternalError } from "./internal-error";
import { reportAdvisory } from "./sdk";
import type { Session } from "./session";

type SdkArgs = Pick<ResourceValidationArgs, "getConfig" | "notApplicable">;
type Check = (run: PolicyRun) => Told<ResourceVerdict[]>;

/** Stands between the SDK and one policy, so that nothing the policy or its options do can end the run. */
export class Validator {
  private run?: PolicyRun;
  private readonly failures = new Set<string>();

  constructor(
    private readonly policy: Policy,
    private readonly defaults: Options,
    private readonly session: Session,
    private readonly onWaiver: () => void,
  ) {}

  async validate(args: SdkArgs, report: ReportViolation, check: Check): Promise<void> {
    const facts = await this.session.factsFor(this.policy);
    let verdicts: Told<ResourceVerdict[]>;
    try {
      this.run ??= new PolicyRun(this.policy, this.readOptions(args, report), facts);
      verdicts = check(this.run);
    } catch (error) {
      return this.reportFailure(describeInternalError(error), report);
    }
    // So that Pulumi does not count it as passed. It throws, for the SDK to catch.
    if (verdicts instanceof CouldNotTell) return args.notApplicable(inert(verdicts.message));
    for (const verdict of verdicts) {
      if (verdict.waiver) {
        this.session.countWaiver(verdict.waiver);
        this.onWaiver();
      } else {
        report(inert(describe(verdict, facts)), verdict.urn);
      }
    }
  }

  private readOptions(args: SdkArgs, report: ReportViolation): Options {
    const given = { ...this.defaults, ...args.getConfig<Options>() };
    const { options, malformed, unknown } = usableOptions(this.policy, given);
    if (malformed.length > 0) report(describeProblems(malformed));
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

function describe({ finding, remarks }: ResourceVerdict, { files }: Facts): string {
  if (!("location" in finding) || files instanceof CouldNotTell) return lines(finding.message, ...new Set(remarks));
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
