import { CouldNotTell, type Told } from "../../model/could-not-tell";
import { ENCRYPTED } from "../../model/place";
import type { StackConfig } from "../../model/project";
import { type Properties, type Resource, type StackResource, UNKNOWN } from "../../model/resource";
import type { StoredFinding } from "../../model/survey";
import { compareText } from "../../model/text";
import { hasDefaultProviderUrn, nameInUrn, providerPackage } from "../../model/urn";
import { isGiven, isRecord } from "../../model/values";
import type { StoredResource } from "../../state/export-format";
import type { EnabledPolicy } from "../check-unit";
import { PolicyRun } from "../policy-run";
import type { JudgedResourceFinding } from "../policy-judge";

const NO_FILES = new CouldNotTell("A survey reads no program.");

/** Runs the policies over one stack's stored resources as they stream past, as `pulumi policy analyze` would. */
export class Audit {
  /** A bug in a policy, which must not end the survey. */
  failure?: { readonly who: string; readonly error: unknown };
  private readonly runs: readonly { run: PolicyRun; level: EnabledPolicy["level"] }[];
  private readonly findings: StoredFinding[] = [];
  /** By URN and ID, as resources name them. */
  private readonly providers = new Map<string, Resource>();
  private readonly kept = new Map<string, StackResource>();
  /** The resources that came before their provider, or have none. */
  private readonly early: StoredResource[] = [];
  /** Providers' dependencies, which are looked up once every resource has come. */
  private readonly links: {
    readonly dependencies: StoredResource["propertyDependencies"];
    readonly propertyDependencies: Record<string, StackResource[]>;
  }[] = [];

  /** `config` is the stack's, if its files could be read. */
  constructor(
    policies: readonly EnabledPolicy[],
    today: string,
    private readonly config?: StackConfig,
  ) {
    const facts = { env: {}, files: NO_FILES, today };
    this.runs = policies.map(({ policy, options, level }) => ({ run: new PolicyRun(policy, options, facts), level }));
  }

  visit(stored: StoredResource): void {
    if (stored.provider && !this.providers.has(stored.provider)) this.early.push({ ...stored, outputs: {} });
    else this.admit(stored);
  }

  finish(): StoredFinding[] {
    for (const stored of this.early) this.admit(stored);
    for (const { dependencies, propertyDependencies } of this.links) {
      for (const [input, urns] of Object.entries(dependencies ?? {})) {
        propertyDependencies[input] = [urns ?? []].flat().flatMap((urn) => this.kept.get(urn) ?? []);
      }
    }
    // Providers' findings come first, and the order of the export decides nothing.
    const rank = ({ urn }: StoredFinding): number => Number(this.kept.get(urn) instanceof Outline);
    this.findings.sort((a, b) => rank(a) - rank(b) || compareText(a.urn, b.urn));
    const resources = [...this.kept.values()].sort((a, b) => compareText(a.urn, b.urn));
    this.check((run) => run.checkStack(resources));
    return this.findings;
  }

  private admit(stored: StoredResource): void {
    const { urn, type } = stored;
    const pulumiPackage = providerPackage(stored);
    const inputs = withUnknowns(stored.inputs);
    const props = pulumiPackage && hasDefaultProviderUrn(stored) ? this.withPins(inputs, pulumiPackage) : inputs;
    const provider = this.providers.get(stored.provider ?? "");
    const isSecret = (key: string): boolean => props[key] === ENCRYPTED;
    const resource = { urn, type, name: nameInUrn(urn), props, provider, aliases: [], isSecret };
    if (pulumiPackage !== undefined) this.providers.set(`${urn}::${stored.id}`, resource);
    if (stored.delete || stored.pendingReplacement) return;
    this.check((run) => run.checkResource(resource));
    this.kept.set(urn, pulumiPackage === undefined ? new Outline(resource) : this.whole(resource, stored));
  }

  private check(call: (run: PolicyRun) => Told<JudgedResourceFinding[]>): void {
    for (const { run, level } of this.runs) {
      let judgedFindings: Told<JudgedResourceFinding[]> = [];
      try {
        judgedFindings = call(run);
      } catch (error) {
        this.failure ??= { who: `the policy ${run.policy.name}`, error };
      }
      // The policy does not apply without a program.
      if (judgedFindings instanceof CouldNotTell) continue;
      for (const { finding, remarks, urn } of judgedFindings.filter(({ waiver }) => !waiver)) {
        const message = [finding.message, ...new Set(remarks)].join("\n");
        this.findings.push({ policy: run.policy.name, level, message, urn });
      }
    }
  }

  /** Adds the pins from the files. State gets a pin only in the next update, and until then it must not be reported. */
  private withPins(inputs: Properties, pulumiPackage: string): Properties {
    const given = Object.entries(inputs).filter(([, value]) => isGiven(value));
    return { ...this.config?.placeInputs(pulumiPackage), ...Object.fromEntries(given) };
  }

  private whole(provider: Resource, stored: StoredResource): StackResource {
    const propertyDependencies = {};
    this.links.push({ dependencies: stored.propertyDependencies, propertyDependencies });
    return { ...provider, props: { ...provider.props, ...withUnknowns(stored.outputs) }, propertyDependencies };
  }
}

/** All that is kept of a resource that is not a provider. Properties are nearly all of a large state. */
class Outline implements StackResource {
  readonly urn: string;
  readonly type: string;
  readonly provider?: Resource["provider"];

  constructor({ urn, type, provider }: Resource) {
    this.urn = urn;
    this.type = type;
    this.provider = provider;
  }

  get name(): string {
    return nameInUrn(this.urn);
  }

  get aliases(): readonly string[] {
    return [];
  }

  isSecret(): boolean {
    return true;
  }

  get props(): never {
    throw new Error("A survey keeps only providers' properties for stack policies.");
  }

  get propertyDependencies(): never {
    return this.props;
  }
}

/** A secret inside a list or an object could be anything, and policies know what to do with such a value. */
function withUnknowns(props: Properties): Properties {
  const hide = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(hide);
    if (!isRecord(value)) return value === ENCRYPTED ? UNKNOWN : value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, hide(item)]));
  };
  // An input that is encrypted as a whole stays ENCRYPTED, since UNKNOWN would be mistaken for an unresolved Output.
  return Object.fromEntries(
    Object.entries(props).map(([key, value]) => [key, value === ENCRYPTED ? value : hide(value)]),
  );
}
