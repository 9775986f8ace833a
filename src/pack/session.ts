import { proxyWarning } from "../doctor/proxy";
import { cached, once } from "../model/collections";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import type { Shell } from "../model/place";
import type { Need, Policy, Run } from "../model/policy";
import type { Project } from "../model/project";
import type { Resource } from "../model/resource";
import { isRecord } from "../model/values";
import { dayOf } from "../model/waiver";
import { programDirOf } from "../project/project-file";
import { stackConfigFrom } from "../project/stack-config";
import { unasked } from "../providers/deployed-provider";
import { type Facts, needsOf, newMemory } from "../runner/facts";
import type { Analyser } from "../runner/gather";
import { type Authorities, Inquiry } from "../runner/inquiry";
import { unreadableBaseline } from "../runner/policy-judge";
import { Baselines } from "../waivers/baseline";
import { engineArguments } from "./ancestors";
import { Deletions } from "./deletions";
import { enginePulumi, readDeployed, stackNameFor } from "./deployed";
import { findProject } from "./find-project";
import type { Host } from "./host";
import { describeInternalError } from "./internal-error";
import { isDestroyOrRefresh, mayRefreshFirst } from "./operation";
import { scopeOf } from "./scope";

type Program = Pick<Facts, "files" | "baseline">;

const AUDIT = new CouldNotTell("An audit has no program whose files could be read.");

const ANALYSER: Analyser = {
  analyse: async (request) => new (await import("../source/analyser")).SourceAnalyser().analyse(request),
};

/** The facts that all policies share in one preview, update or audit. Pulumi starts a new process for each. */
export class Session {
  /** Whether findings only warn in this run, as in a destroy or refresh. It is known once any policy has its facts. */
  onlyWarns = false;
  readonly stack: Run["stack"];
  readonly internalErrors = new Set<string>();
  private readonly today: string;
  private readonly project: Promise<Told<Project>>;
  private mayChange?: Run["mayChange"];
  private readonly remember = newMemory();
  /** Set once state has been read, if an enabled policy needs answers. */
  private inquiry?: Inquiry;
  private deletions?: Deletions;

  constructor(private readonly host: Host) {
    const name = host.env.PULUMI_NODEJS_STACK;
    const isPreview = host.env.PULUMI_NODEJS_DRY_RUN === "true";
    this.stack = name
      ? { name, fullName: stackNameFor(host.env, name), config: stackConfigFrom(parseStackConfig(host)), isPreview }
      : undefined;
    this.today = dayOf(host.now());
    this.project = this.stack ? this.guarded(() => this.openProject()) : Promise.resolve(AUDIT);
  }

  /** Each fact is gathered once, for the first policy that needs it. This never rejects. */
  async factsFor({ needs }: Pick<Policy, "needs">): Promise<Facts> {
    const { stack, today, remember, internalErrors, host } = this;
    const state = stack && needs.includes("state") ? this.deployed() : undefined;
    const inquired = stack && needs.includes("answers") ? this.inquire() : undefined;
    const program = await this.program(needs.includes("source"));
    await inquired;
    return {
      ...program,
      ...(await this.shell()),
      state: await state,
      handover: (deployed, provider) => this.inquiry?.handover(deployed, provider) ?? unasked(deployed, provider),
      stack,
      today,
      remember,
      internalErrors,
      mayChange: this.mayChange,
      note: (message) => host.print(message),
    };
  }

  /**
   * Starts gathering all that the enabled policies need. The state export starts first, as it runs in another process.
   */
  gatherAhead(policies: readonly Policy[]): void {
    if (this.stack && needsOf(policies).has("state")) void this.deployed();
    for (const policy of policies) void this.factsFor(policy);
  }

  /**
   * The facts for the check before a refresh. `undefined` if this run does not refresh, or no enabled policy reads
   * state.
   */
  async factsForShell(policies: readonly Policy[]): Promise<Facts | undefined> {
    const needs = [...needsOf(policies)].filter((need) => need !== "source");
    if (!this.stack || !needs.includes("state")) return undefined;
    const project = await this.project;
    const args = engineArguments(await this.host.ancestors());
    // A preview writes nothing, so it is not delayed for a refresh that may not happen.
    if (args === undefined && this.stack.isPreview) return undefined;
    // A project that was not found may ask for a refresh in its file.
    const refreshesAlways = project instanceof CouldNotTell || project.refreshesAlways;
    if (!mayRefreshFirst(args, this.host.env, refreshesAlways)) return undefined;
    const facts = await this.factsFor({ needs });
    await this.inquiry?.prepareShell();
    return facts;
  }

  /**
   * Asks plugins and clusters about a resource or, without one, about the providers that left the program. This never
   * rejects.
   */
  async prepare(resource?: Resource): Promise<void> {
    try {
      await (resource ? this.inquiry?.prepare(resource) : this.inquiry?.prepareShell());
      if (resource) await this.deletions?.prepare(resource);
    } catch (error) {
      this.internalErrors.add(
        `Asking a plugin or a cluster stopped on an internal error (${describeInternalError(error)}).`,
      );
    }
  }

  private readonly shell = once(async (): Promise<Shell> => {
    const project = await this.project;
    const dir = project instanceof CouldNotTell ? project : told(() => programDirOf(project));
    return { env: this.host.env, dir: dir instanceof CouldNotTell ? undefined : dir };
  });

  private readonly inquire = once(async (): Promise<void> => {
    const { host } = this;
    const [state, project, shell] = await Promise.all([this.deployed(), this.project, this.shell()]);
    if (state instanceof CouldNotTell) return;
    const projectPlugins = project instanceof CouldNotTell ? [] : project.plugins;
    const authorities: Authorities = {
      lookUp: host.lookUp,
      askPlugin: async (question) =>
        host.askPlugin(question, { pulumi: await enginePulumi(host, project), projectPlugins }),
      cliVersion: once(async () => host.cliVersion(await enginePulumi(host, project))),
    };
    this.inquiry = new Inquiry(state, authorities, shell, (note) => host.print(note));
    if (!this.stack?.isPreview) this.deletions = new Deletions(state, () => readDeployed(host, project));
  });

  private async openProject(): Promise<Told<Project>> {
    const project = await findProject(this.host);
    // Warn at once, since a program behind such a proxy dies within a second.
    const warning = proxyWarning(this.host.env, project instanceof CouldNotTell ? undefined : project);
    if (warning !== undefined) this.host.print(warning);
    const args = engineArguments(await this.host.ancestors()) ?? [];
    this.onlyWarns = isDestroyOrRefresh(args);
    this.mayChange = scopeOf(args);
    return project;
  }

  /** An update rewrites state as it goes, but only after the first resource's checks, which wait for this export. */
  private readonly deployed = once(() => this.guarded(async () => readDeployed(this.host, await this.project)));

  /** Only the source is read ahead. The other files are read when a policy asks for them. */
  private readonly program = cached(async (withSource: boolean): Promise<Program> => {
    const project = await this.project;
    if (project instanceof CouldNotTell) return { files: project };
    const needs = new Set<Need>(withSource ? ["stacks", "versions", "source"] : ["stacks", "versions"]);
    const gathered = await this.guarded(async () => {
      const { gather } = await import("../runner/gather");
      return gather({ dir: project.dir, projectFile: project.file, sourceFiles: [] }, needs, ANALYSER);
    });
    if (gathered instanceof CouldNotTell) return { files: gathered };
    return { files: gathered.files, baseline: await this.baseline(project) };
  });

  private readonly baseline = cached(async (project: Project) => {
    const baseline = await this.guarded(() => new Baselines().of({ dir: project.dir, project }));
    if (baseline instanceof CouldNotTell) this.host.print(`error: ${unreadableBaseline(baseline)}`);
    return baseline;
  });

  /** A bug in a reader must not end a deployment. */
  private async guarded<Fact>(read: () => Told<Fact> | Promise<Told<Fact>>): Promise<Told<Fact>> {
    try {
      return await read();
    } catch (error) {
      if (error instanceof CouldNotTell) return error;
      const message = `An internal error (${describeInternalError(error)}) stopped the pack from reading the project's files or state. Please report it as a bug.`;
      this.host.print(message);
      return new CouldNotTell(message);
    }
  }
}

/** Current CLIs leave the variable unset for a stack with no config. */
function parseStackConfig(host: Host): Record<string, unknown> {
  try {
    const values: unknown = JSON.parse(host.env.PULUMI_CONFIG || "{}") ?? {};
    if (isRecord(values)) return values;
  } catch {
    // The parser's message would quote decrypted secrets.
  }
  host.print("PULUMI_CONFIG does not hold a JSON object, so the stack's config counts as empty.");
  return {};
}
