import { usableOptions } from "../config/usable-options";
import { cached } from "../model/collections";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { Options, Policy } from "../model/policy";
import { type Resource, ROOT_STACK_TYPE, type StackResource } from "../model/resource";
import type { Facts } from "../runner/facts";
import { PolicyRun } from "../runner/policy-run";
import type { JudgedResourceFinding } from "../runner/policy-judge";
import { describeInternalError } from "./internal-error";

/** A bug in this package, described in a sentence that leaves out the error's own message. */
export class Failure {
  constructor(readonly sentence: string) {}
}

export type Result = Told<JudgedResourceFinding[]> | Failure;

/** What is wrong with a policy's options. The policy runs without those parts. */
export type OptionProblems = Pick<ReturnType<typeof usableOptions>, "malformed" | "unknown">;

/** Runs one policy's checks so that nothing the policy or its options do can end the deployment. */
export class Checker {
  readonly problems?: OptionProblems;
  private readonly run: PolicyRun | Failure;

  /** A bug in a policy that reads state is added to `internalErrors`, for unchecked-state to report. */
  constructor(
    readonly policy: Policy,
    given: Options,
    readonly facts: Facts,
    private readonly internalErrors: Set<string>,
  ) {
    const usable = this.guarded(() => usableOptions(policy, given));
    if (!(usable instanceof Failure)) this.problems = usable;
    this.run = usable instanceof Failure ? usable : this.guarded(() => new PolicyRun(policy, usable.options, facts));
  }

  checkResource(resource: Resource): Result {
    const type = this.policy.checkResource ? this.policy.resourceType : ROOT_STACK_TYPE;
    // Pulumi Cloud's audits count passes, and a resource of another type must not count as one.
    if (type && type !== resource.type && !this.facts.stack) return notAbout(type);
    return this.with((run) => run.checkResource(resource));
  }

  awaitsStack(): boolean {
    return this.policy.checkStack !== undefined && this.with((run) => run.awaitsStack()) !== false;
  }

  checkStack(resources: readonly StackResource[]): Result {
    return this.with((run) => run.checkStack(resources));
  }

  private with<Answer>(ask: (run: PolicyRun) => Answer): Answer | Failure {
    const { run } = this;
    return run instanceof Failure ? run : this.guarded(() => ask(run));
  }

  private guarded<Answer>(work: () => Answer): Answer | Failure {
    try {
      return work();
    } catch (error) {
      const { name, needs } = this.policy;
      const sentence = `The policy ${name} stopped on an internal error (${describeInternalError(error)}), so it did not check everything.`;
      if (needs.includes("state")) this.internalErrors.add(sentence);
      return new Failure(sentence);
    }
  }
}

const notAbout = cached((type: string) => new CouldNotTell(`This policy applies only to resources of type ${type}.`));
