import type {
  PolicyConfigSchema,
  ReportViolation,
  ResourceValidation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidation,
  StackValidationPolicy,
} from "@pulumi/policy";
import type { Settings } from "../config/config";
import { optionSchemas } from "../config/options";
import type { Options, Policy } from "../model/policy";
import { Checker } from "./checker";
import type { Relay } from "./relay";
import type { Outlet, Reporter } from "./reporter";
import { toResource, toStackResources } from "./resources";
import { offerWhile, onlyFor } from "./sdk";
import type { Session } from "./session";

type SdkArgs = Pick<ResourceValidationArgs, "getConfig" | "notApplicable">;

/**
 * What the policies of one run share. The session gathers facts, the relay gets results, and the reporter reports them.
 */
export interface Stages {
  readonly session: Session;
  readonly relay: Relay;
  readonly reporter: Reporter;
}

/** A policy as `new PolicyPack` takes it. */
export type CrossGuardPolicy = ResourceValidationPolicy & Partial<StackValidationPolicy>;

/** Turns a policy into CrossGuard's form. `defaults` apply unless Pulumi's policy config overrides them. */
export function adaptPolicy(
  policy: Policy,
  defaults: Settings,
  { session, relay, reporter }: Stages,
): CrossGuardPolicy {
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

  let opened: Checker | undefined;
  const open = async (args: SdkArgs, report: ReportViolation): Promise<Checker> => {
    const facts = await session.factsFor(policy);
    if (opened) return opened;
    opened = new Checker(policy, { ...defaults.options, ...args.getConfig<Options>() }, facts, session.internalErrors);
    reporter.introduce(opened, outletOf(args, report));
    return opened;
  };

  const validateResource: ResourceValidation = async (args, report) => {
    const checker = opened ?? (await open(args, report));
    const resource = toResource(args);
    await session.prepare(resource);
    reporter.deliver(checker, relay.resultFor(checker, resource), outletOf(args, report));
  };
  if (relay.serves(policy)) {
    offerWhile(adapted, "validateResource", () => (relay.mustBeCalled(policy) ? validateResource : undefined));
  }

  const validateStack: StackValidation = async (args, report) => {
    const checker = opened ?? (await open(args, report));
    if (session.stack?.isPreview) await session.prepare();
    reporter.finish();
    if (!checker.awaitsStack()) return;
    reporter.deliver(checker, checker.checkStack(toStackResources(args.resources)), outletOf(args, report));
  };
  offerWhile(adapted, "validateStack", () => {
    // A stack's validation is the only sign that a run is ending.
    if (reporter.awaitsEnd()) return onlyFor(undefined, validateStack);
    const awaitsStack = opened ? opened.awaitsStack() : policy.checkStack !== undefined;
    return awaitsStack ? onlyFor(policy.stackType, validateStack) : undefined;
  });
  return adapted;
}

function outletOf(args: SdkArgs, report: ReportViolation): Outlet {
  return { report, notApplicable: (reason) => args.notApplicable(reason) };
}

function configSchema(policy: Policy, defaults: Options): PolicyConfigSchema {
  const properties: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(optionSchemas(policy))) {
    properties[name] = { ...schema, default: defaults[name] };
  }
  // Going through JSON drops `undefined`, which the SDK cannot send.
  return JSON.parse(JSON.stringify({ properties })) as PolicyConfigSchema;
}
