import type { Policy } from "../model/policy";
import type { Resource } from "../model/resource";
import type { Checker, Result } from "./checker";

interface Slot {
  /** Set at the SDK's first call of the policy, which brings its options and shows that it is enabled. */
  checker?: Checker;
  /** By URN, what the policy has yet to report. `undefined` means that it has not checked that resource yet. */
  readonly pending: Map<string, Result | undefined>;
}

/**
 * The SDK decodes a resource again for each policy that it calls. For resources with 1 kB of inputs, that adds about a
 * tenth to a preview. So the first policy that it calls, the leader, runs the checks of the others too. The SDK calls
 * those only when they have something to report.
 */
export class Relay {
  private leader?: Policy;
  private readonly slots: ReadonlyMap<Policy, Slot>;

  constructor(policies: readonly Policy[]) {
    this.slots = new Map(policies.map((policy) => [policy, { pending: new Map() }]));
  }

  /** Whether a policy takes part: it checks resources, or reports on the root one. */
  serves(policy: Policy): boolean {
    return this.slots.has(policy);
  }

  mustBeCalled(policy: Policy): boolean {
    const slot = this.slots.get(policy);
    return !slot?.checker || policy === this.leader || slot.pending.size > 0;
  }

  resultFor(checker: Checker, resource: Resource): Result {
    const slot = this.slots.get(checker.policy);
    if (!slot) return [];
    slot.checker = checker;
    this.leader ??= checker.policy;
    if (checker.policy === this.leader) this.checkForAll(resource);
    const result = slot.pending.get(resource.urn);
    return slot.pending.delete(resource.urn) ? (result ?? checker.checkResource(resource)) : [];
  }

  private checkForAll(resource: Resource): void {
    for (const { checker, pending } of this.slots.values()) {
      const result = checker?.checkResource(resource);
      if (!Array.isArray(result) || result.length > 0) pending.set(resource.urn, result);
    }
  }
}
