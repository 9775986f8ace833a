import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedProvider, DeployedStack, Parameterization } from "../model/deployed";
import { CLI_THAT_ASKS, type Handover } from "../model/handover";
import { ENCRYPTED, type Shell } from "../model/place";
import { type Properties, type ProviderReference, type Resource, UNKNOWN } from "../model/resource";
import { quote } from "../model/text";
import { hasDefaultProviderUrn, nameInUrn, providerPackage } from "../model/urn";
import { holds } from "../model/values";
import { compareInputs, NOT_ASKED, shellOf, unasked } from "../providers/deployed-provider";
import { textOf } from "../providers/target";
import { deployedAs, deployedProvidersAs } from "../state/deployed-as";
import { isOffline, type lookUp } from "../state/kubectl";
import { comparedSecrets } from "../state/read-to-compare";
import { Clusters } from "./clusters";

/** Whether a plugin replaces a provider whose inputs go from `olds` to `news`. Neither holds an unknown value. */
export interface PluginQuestion {
  readonly urn: string;
  readonly package: string;
  readonly version?: string;
  readonly parameterization?: Parameterization;
  readonly olds: Properties;
  readonly news: Properties;
  readonly shell: Shell;
}

/** The sources of definite answers: clusters, plugins and the CLI. Only the pack asks the last two. */
export interface Authorities {
  readonly lookUp: typeof lookUp;
  /** Gives the inputs for which the plugin replaces the provider. */
  askPlugin?(question: PluginQuestion): Promise<Told<readonly string[]>>;
  cliVersion?(): Promise<Told<string>>;
}

/** The key in `handovers` for a deployed provider that keeps its own resources. */
const ITSELF = "";

/** Asks plugins and clusters before the checks run, so that the checks can stay synchronous and pure. */
export class Inquiry {
  private readonly clusters: Clusters;
  /** For each deployed provider, by the URN of the provider that takes over. */
  private readonly handovers = new Map<DeployedProvider, Map<string, Handover | Promise<void>>>();
  /** By URN, the URNs that this run's providers had before. A resource's `provider` does not show them. */
  private readonly aliases = new Map<string, readonly string[]>();
  private readonly noted = new Set<string>();

  constructor(
    private readonly state: DeployedStack,
    private readonly authorities: Authorities,
    private readonly shell: Shell,
    private readonly print: (note: string) => void,
  ) {
    this.clusters = new Clusters(authorities.lookUp, shell);
    this.clusters.askAhead(state.providers);
  }

  /** Gets the answers that the checks of a resource need. */
  async prepare(resource: Resource): Promise<void> {
    if (providerPackage(resource) !== undefined) {
      this.aliases.set(resource.urn, resource.aliases);
      for (const old of deployedProvidersAs(resource, this.state)) await this.settle(old, resource);
      return;
    }
    const old = deployedAs(resource, this.state)?.provider;
    if (old && resource.provider) await this.settle(old, resource.provider);
  }

  /** Gets the answers for the providers in state that no resource has led to yet, as this shell would run them. */
  async prepareShell(): Promise<void> {
    await Promise.all(this.state.providers.filter((old) => !this.handovers.has(old)).map((old) => this.settle(old)));
  }

  /** For a handover that was not prepared, the result holds only what the inputs show. */
  handover(old: DeployedProvider, provider?: ProviderReference): Handover {
    const known = this.handovers.get(old)?.get(provider?.urn ?? ITSELF);
    return known && !(known instanceof Promise) ? known : unasked(old, provider);
  }

  private async settle(old: DeployedProvider, provider?: ProviderReference): Promise<void> {
    const key = provider?.urn ?? ITSELF;
    const own = this.handovers.get(old) ?? new Map<string, Handover | Promise<void>>();
    this.handovers.set(old, own);
    if (!own.has(key) && old.resources.length > 0) {
      const asked = this.ask(old, provider).then((handover) => void own.set(key, handover));
      own.set(key, asked);
    }
    const known = own.get(key);
    if (known instanceof Promise) await known;
  }

  private async ask(old: DeployedProvider, provider?: ProviderReference): Promise<Handover> {
    const inputs = unasked(old, provider);
    const mayDiffer = [...inputs.changedInputs, ...inputs.encryptedInputs];
    const [holdsObjects, replacingInputs, isReplacedByCli] = await Promise.all([
      this.clusters.holdsObjects(old, provider?.props ?? old.inputs, mayDiffer),
      provider && inputs.changedInputs.length > 0 ? this.askPlugin(old, provider) : [],
      provider !== undefined && this.isReplacedByCli(old, provider),
    ]);
    const handover = { ...inputs, holdsObjects, replacingInputs, isReplacedByCli };
    this.noteGaps(old, handover);
    return handover;
  }

  private async askPlugin(old: DeployedProvider, provider: ProviderReference): Promise<Told<readonly string[]>> {
    // Pulumi does not show a policy a provider's parameters, so those in state are used, with their version.
    const { parameterization } = old;
    const version = parameterization ? old.version : textOf(provider.props.version);
    if (parameterization && compareInputs(old.inputs, provider.props).changedInputs.join() === "version") {
      return new CouldNotTell("Pulumi does not show a policy the parameters of a new version");
    }
    // An unknown input counts as unchanged until the update knows it. So does an encrypted one, which cannot be
    // compared.
    const olds = fillIn(old.inputs, ENCRYPTED, provider.props);
    const news = fillIn(provider.props, UNKNOWN, olds);
    const names = { urn: provider.urn, package: providerPackage(provider) ?? old.package, version, parameterization };
    return (await this.authorities.askPlugin?.({ ...names, olds, news, shell: shellOf(old, this.shell) })) ?? NOT_ASKED;
  }

  private async isReplacedByCli(old: DeployedProvider, provider: ProviderReference): Promise<boolean> {
    const isSame = [provider.urn, ...(this.aliases.get(provider.urn) ?? [])].includes(old.urn);
    if (isSame || (old.isDefault && hasDefaultProviderUrn(provider))) return false;
    const version = await this.authorities.cliVersion?.();
    const [, release] = /^v?(\d+\.\d+)\./.exec(typeof version === "string" ? version : "") ?? [];
    return release !== undefined && release.localeCompare(CLI_THAT_ASKS, "en", { numeric: true }) < 0;
  }

  private noteGaps(old: DeployedProvider, { holdsObjects, replacingInputs, encryptedInputs }: Handover): void {
    const provider = `the ${old.isDefault ? `default ${old.package} provider` : `provider ${quote(nameInUrn(old.urn))}`}`;
    if (replacingInputs instanceof CouldNotTell) {
      const why = `The plugin of ${provider} could not be asked whether its changed settings replace it: ${replacingInputs.message}.`;
      this.note(`${why} Only the replacements that this pack knows of are reported.`);
    }
    if (holdsObjects instanceof CouldNotTell && !isOffline(this.shell)) {
      const why = `The cluster of ${provider} gave no answer: ${holdsObjects.message}.`;
      this.note(`${why} It is compared by servers and names only.`);
    }
    const { decryptionFailure } = this.state;
    if (decryptionFailure && comparedSecrets(old).some((key) => encryptedInputs.includes(key))) {
      this.note(`The secret settings of ${provider} were not compared with state: ${decryptionFailure.message}.`);
    }
  }

  private note(message: string): void {
    if (!this.noted.has(message)) this.print(message);
    this.noted.add(message);
  }
}

/**
 * `props`, with the value from `other` for each input that holds the marker. An input that neither side knows is
 * dropped.
 */
function fillIn(props: Properties, marker: symbol, other: Properties): Properties {
  const entries = Object.entries(props).map(
    ([key, value]) => [key, holds(value, marker) ? other[key] : value] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && !holds(value, UNKNOWN)));
}
