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
import type { Relay } from "./relay";
import { toStackResources } from "./resources";
import { offerWhile, onlyFor } from "./sdk";
import type { Session } from "./session";
import { Validator } from "./validator";

/** A policy as `new PolicyPack` takes it. */
export type CrossGuardPolicy = ResourceValidationPolicy & Partial<StackValidationPolicy>;

/** Turns a policy into CrossGuard's form. `defaults` hold until the config that Pulumi brings says otherwise. */
export function adaptPolicy(policy: Policy, defaults: Settings, session: Session, relay: Relay): CrossGuardPolicy {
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
  const validator = new Validator(policy, defaults.options, session);
  if (policy.checkResource || policy.checkProgram) {
    const validate: ResourceValidation = (args, report) => relay.validate(validator, args, report);
    relay.add(validator);
    offerWhile(adapted, "validateResource", () => (relay.mustBeCalled(validator) ? validate : undefined));
  }
  const validateStack: StackValidation = async (args, report) => {
    if (!validator.isOpen) await validator.open(args, report);
    if (validator.awaitsStack())
      validator.deliver(validator.checkStack(toStackResources(args.resources)), args, report);
    session.finish();
  };
  offerWhile(adapted, "validateStack", () => {
    // A stack's validation is the only sign that a run is ending, and so the time to count its waivers.
    if (validator.hasWaived) return onlyFor(undefined, validateStack);
    return validator.awaitsStack() ? onlyFor(policy.stackType, validateStack) : undefined;
  });
  return adapted;
}

function configSchema(policy: Policy, defaults: Options): PolicyConfigSchema {
  const properties: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(optionSchemas(policy))) {
    properties[name] = { ...schema, default: defaults[name] };
  }
  // Going through JSON drops `undefined`, which the SDK cannot send.
  return JSON.parse(JSON.stringify({ properties })) as PolicyConfigSchema;
}
