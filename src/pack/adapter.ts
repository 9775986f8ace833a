import type {
  PolicyConfigSchema,
  ReportViolation,
  ResourceValidation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidation,
  StackValidationPolicy,
} from "@pulumi/policy";
import type { Settings } from "../core/config";
import { optionSchemas } from "../core/options";
import type { Options, Policy } from "../core/policy";
import { describeInternalError } from "./internal-error";
import { type Outcome, PolicyRun } from "./policy-run";
import { reportFinding, reportWarning } from "./report";
import { ROOT_STACK_TYPE, toResource, toStackResources } from "./resources";
import type { Session } from "./session";
import { usableOptions } from "./usable-options";

/** A policy as `new PolicyPack` takes it. */
export type CrossGuardPolicy = ResourceValidationPolicy & Partial<StackValidationPolicy>;

type Configurable = Pick<ResourceValidationArgs, "getConfig">;

/** Turns a policy into CrossGuard's form. `defaults` hold until the config that Pulumi brings says otherwise. */
export function adaptPolicy(policy: Policy, defaults: Settings, session: Session): CrossGuardPolicy {
  const adapted: CrossGuardPolicy = {
    name: policy.name,
    displayName: policy.displayName,
    description: policy.description,
    enforcementLevel: defaults.level,
    severity: policy.severity,
    tags: [...policy.tags],
    remediationSteps: policy.remediation,
    configSchema: configSchema(policy, defaults.options),
  };
  // The stack's validation is the only sign that a run is ending. Asking for it makes the SDK decode every resource
  // again, so a policy asks only once it has a waiver to count.
  const runner = new Runner(
    policy,
    defaults.options,
    session,
    () => (adapted.validateStack ??= () => session.finish()),
  );
  if (policy.checkResource || policy.checkProgram)
    adapted.validateResource = resourceValidation(policy, runner, session);
  if (policy.checkStack) adapted.validateStack = stackValidation(policy, runner, session);
  return adapted;
}

function configSchema(policy: Policy, defaults: Options): PolicyConfigSchema {
  const properties = Object.entries(optionSchemas(policy)).map(([name, schema]) => [
    name,
    { ...schema, default: defaults[name] },
  ]);
  // Going through JSON drops `undefined`, which the SDK cannot send.
  return JSON.parse(JSON.stringify({ properties: Object.fromEntries(properties) as unknown })) as PolicyConfigSchema;
}

function resourceValidation(policy: Policy, runner: Runner, session: Session): ResourceValidation {
  const type = onlyResourceType(policy);
  const validate: ResourceValidation = async (args, report) => {
    await runner.guard(args, report, (run) => run.checkResource(toResource(args)));
    if (type !== ROOT_STACK_TYPE || !policy.checkProgram) return;
    if (!session.stack) args.notApplicable("This policy reads the program's source, and an audit has none.");
    if (!policy.checkResource && !(await session.program).files)
      args.notApplicable("The program's source was not found.");
  };
  return onlyFor(type, validate);
}

function stackValidation(policy: Policy, runner: Runner, session: Session): StackValidation {
  // A policy that also checks resources may have waivers to count, whatever types the stack has.
  const type = policy.checkResource || policy.checkProgram ? undefined : policy.stackType;
  const validate: StackValidation = async (args, report) => {
    await runner.guard(args, report, (run) => run.checkStack(toStackResources(args.resources)));
    session.finish();
  };
  return onlyFor(type, validate);
}

/** Findings in source go on the root stack resource, so a policy with those and another type must see every type. */
function onlyResourceType(policy: Policy): string | undefined {
  if (!policy.checkProgram) return policy.resourceType;
  return !policy.checkResource || policy.resourceType === ROOT_STACK_TYPE ? ROOT_STACK_TYPE : undefined;
}

/** The mark that `validateResourceOfType` sets. With it the SDK skips other types without decoding their properties. */
function onlyFor<Validation extends object>(type: string | undefined, validate: Validation): Validation {
  return type === undefined ? validate : Object.assign(validate, { __pulumiType: type });
}

/** Stands between the SDK and one policy, so that nothing the policy or its options do can end the run. */
class Runner {
  private run?: PolicyRun;
  private readonly failures = new Set<string>();

  constructor(
    private readonly policy: Policy,
    private readonly defaults: Options,
    private readonly session: Session,
    private readonly onWaiver: () => void,
  ) {}

  async guard(args: Configurable, report: ReportViolation, check: (run: PolicyRun) => Outcome[]): Promise<void> {
    const program = await this.session.program;
    try {
      this.run ??= new PolicyRun(this.policy, this.readOptions(args, report), this.session, program);
      for (const { urn, message, waiver } of check(this.run)) {
        if (!waiver) reportFinding(report, message, urn);
        else {
          this.session.countWaiver(waiver);
          this.onWaiver();
        }
      }
    } catch (error) {
      this.reportFailure(describeInternalError(error), report);
    }
  }

  private readOptions(args: Configurable, report: ReportViolation): Options {
    const { options, malformed, unknown } = usableOptions(this.policy, {
      ...this.defaults,
      ...args.getConfig<Options>(),
    });
    const describe = (problems: readonly string[]): string =>
      [
        "The policy config has an error, and the policy ran without that part of it.",
        ...problems,
        "Fix: correct the config. `safe-providers validate-config FILE` checks one offline.",
      ].join("\n");
    if (malformed.length > 0) reportFinding(report, describe(malformed));
    if (unknown.length > 0) reportWarning(report, describe(unknown));
    return options;
  }

  /** A warning and not a block, since a bug here must not stop a deployment. Each bug is reported once. */
  private reportFailure(cause: string, report: ReportViolation): void {
    if (this.failures.has(cause)) return;
    this.failures.add(cause);
    reportWarning(
      report,
      `The policy ${this.policy.name} stopped on an internal error (${cause}), so it did not check everything in this run.\n` +
        "This is a bug in pulumi-safe-providers, not in your program. Please report it.",
    );
  }
}
