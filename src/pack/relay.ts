import type { ReportViolation, ResourceValidationArgs } from "@pulumi/policy";
import { toResource } from "./resources";
import type { Result, Validator } from "./validator";

/**
 * The SDK decodes a resource again for each policy, which would cost more than all our checks together. So the first
 * policy that it calls, the leader, runs the checks of the others too, and they are called only to report.
 */
export class Relay {
  private leader?: Validator;
  /** By URN, what each policy has yet to report. Nothing means that it has to check the resource itself. */
  private readonly owed = new Map<Validator, Map<string, Result | undefined>>();

  add(validator: Validator): void {
    this.owed.set(validator, new Map());
  }

  /** Only a call brings a policy its options, and shows that it is enabled. */
  mustBeCalled(validator: Validator): boolean {
    return !validator.isOpen || validator === this.leader || this.owed.get(validator)?.size !== 0;
  }

  async validate(validator: Validator, args: ResourceValidationArgs, report: ReportViolation): Promise<void> {
    this.leader ??= validator;
    if (!validator.isOpen) await validator.open(args, report);
    const resource = toResource(args);
    if (validator === this.leader) {
      for (const [other, results] of this.owed) {
        const result = other.isOpen ? other.checkResource(resource) : undefined;
        if (!Array.isArray(result) || result.length > 0) results.set(args.urn, result);
      }
    }
    const results = this.owed.get(validator);
    const result = results?.get(args.urn);
    if (results?.delete(args.urn)) validator.deliver(result ?? validator.checkResource(resource), args, report);
  }
}
