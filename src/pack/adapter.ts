import type {
  PolicyConfigSchema,
  ResourceValidation,
  ResourceValidationPolicy,
  StackValidation,
  StackValidationPolicy,
} from "@pulumi/policy";
import type { Settings } from "../config/config";
import { optionSchemas } from "../config/options";
import type { Options, Policy } from "../model/policy";
import { ROOT_STACK_TYPE } from "../model/resource";
import { toResource, toStackResources } from "./resources";
import { onlyFor } from "./sdk";
import type { Session } from "./session";
import { Validator } from "./validator";

/** A policy as `new PolicyPack` takes it. */
export type CrossGuardPolicy = ResourceValidationPolicy & Partial<StackValidationPolicy>;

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
  const validator = new Validator(policy, defaults.options, session, () => awaitEndOfRun(adapted, session));
  if (policy.checkResource || policy.checkProgram) {
    adapted.validateResource = onlyFor<ResourceValidation>(onlyResourceType(policy), (args, report) =>
      validator.validate(args, report, (run) => run.checkResource(toResource(args))),
    );
  }
  if (policy.checkStack) {
    adapted.validateStack = onlyFor<StackValidation>(policy.stackType, async (args, report) => {
      await validator.validate(args, report, (run) => run.checkStack(toStackResources(args.resources)));
      session.finish();
    });
  }
  return adapted;
}

/**
 * A stack's validation is the only sign that a run is ending. Asking for it makes the SDK decode every resource again,
 * so a policy asks only once it has a waiver to count.
 */
function awaitEndOfRun(adapted: CrossGuardPolicy, session: Session): void {
  adapted.validateStack = onlyFor(undefined, adapted.validateStack ?? (() => session.finish()));
}

function configSchema(policy: Policy, defaults: Options): PolicyConfigSchema {
  const properties: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(optionSchemas(policy))) {
    properties[name] = { ...schema, default: defaults[name] };
  }
  // Going through JSON drops `undefined`, which the SDK cannot send.
  return JSON.parse(JSON.stringify({ properties })) as PolicyConfigSchema;
}

/** Findings in source go on the root stack resource, so a policy with those and another type must see every type. */
function onlyResourceType(policy: Policy): string | undefined {
  if (!policy.checkProgram) return policy.resourceType;
  return !policy.checkResource || policy.resourceType === ROOT_STACK_TYPE ? ROOT_STACK_TYPE : undefined;
}
