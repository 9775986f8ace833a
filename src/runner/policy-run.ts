import { addTo, cached, once } from "../model/collections";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { EngineFinding, FileFinding, Note } from "../model/finding";
import type { Need, Options, Policy, ProjectFiles, Run } from "../model/policy";
import { type Resource, ROOT_STACK_TYPE, type StackResource } from "../model/resource";
import { projectInUrn } from "../model/urn";
import { lastDay, waiverOptions } from "../model/waiver";
import type { Baseline } from "../waivers/baseline";
import { byExemption, byStackConfig, judge, type Ruling, type Verdict } from "../waivers/judge";

/** All that was gathered for one project. The command has no stack and no environment. */
export interface Facts extends Pick<Run, "stack" | "env" | "files">, Partial<Pick<Run, "state" | "remember" | "note">> {
  /** Nothing where there are no files. */
  readonly baseline?: Told<Baseline>;
  /** As YYYY-MM-DD. It is fixed at the start, so that an exemption cannot expire halfway through an update. */
  readonly today: string;
}

/** A finding on a resource, and the ruling on it. One from the source also has its place there. */
export interface ResourceVerdict extends Ruling {
  readonly urn: string;
  readonly finding: EngineFinding | FileFinding;
}

const NO_STATE = new CouldNotTell("An audit has no run to compare with what is deployed.");

export function newMemory(): Run["remember"] {
  return cached((create: () => unknown) => create()) as Run["remember"];
}

export function needsOf(policies: readonly Policy[]): Set<Need> {
  return new Set(policies.flatMap(({ needs }) => needs));
}

/** One policy over one project's facts. Every check is called here, and every finding is ruled on here. */
export class PolicyRun {
  private readonly run: Run;
  private readonly reportedGroups = new Set<string>();

  constructor(
    readonly policy: Policy,
    private readonly options: Options,
    private readonly facts: Facts,
  ) {
    const seen = new Set<string>();
    this.run = {
      stack: facts.stack,
      env: facts.env,
      options,
      files: facts.files instanceof CouldNotTell ? facts.files : onlyDeclared(facts.files, policy),
      get state() {
        checkDeclared(policy, "state");
        return facts.state ?? NO_STATE;
      },
      remember: facts.remember ?? newMemory(),
      note: (message) => facts.note?.(message),
      firstTime(key) {
        const isNew = !seen.has(key);
        seen.add(key);
        return isNew;
      },
    };
  }

  checkFiles(): { verdicts: readonly Verdict[]; notes: Note[] } {
    const { files } = this.run;
    const notes: Note[] = [];
    const context = { options: this.options, note: (note: Note) => void notes.push(note) };
    const findings = files instanceof CouldNotTell ? [] : (this.policy.checkFiles?.(files, context) ?? []);
    return { verdicts: this.judgeInFiles(findings), notes };
  }

  checkResource(resource: Resource): Told<ResourceVerdict[]> {
    const { policy, run } = this;
    const applies = policy.resourceType === undefined || policy.resourceType === resource.type;
    const verdicts = this.judgeOnResources((applies && policy.checkResource?.(resource, run)) || []);
    if (resource.type !== ROOT_STACK_TYPE || !policy.checkProgram || verdicts instanceof CouldNotTell) return verdicts;
    // A policy that also checks resources can do that without the files.
    if (run.files instanceof CouldNotTell) return policy.checkResource ? verdicts : run.files;
    const inSource = this.judgeInFiles(policy.checkProgram(run.files, run), resource.urn);
    return [...verdicts, ...inSource.map((verdict) => this.withBaselineRemark({ ...verdict, urn: resource.urn }))];
  }

  awaitsStack(): boolean {
    return this.policy.checkStack !== undefined && (this.policy.awaitsStack?.(this.run) ?? true);
  }

  checkStack(resources: readonly StackResource[]): Told<ResourceVerdict[]> {
    return this.judgeOnResources(this.policy.checkStack?.(resources, this.run) ?? []);
  }

  private judgeInFiles(findings: readonly FileFinding[], urn?: string): readonly Verdict[] {
    const { files, today } = this.facts;
    if (files instanceof CouldNotTell) return [];
    return judge(this.policy.name, this.options, findings, { files, baseline: this.baseline, urn, today }).verdicts;
  }

  private judgeOnResources(findings: Told<EngineFinding[]>): Told<ResourceVerdict[]> {
    if (findings instanceof CouldNotTell) return findings;
    return findings.map((finding) => this.judgeOnResource(finding)).filter((verdict) => !this.isRepeat(verdict));
  }

  private judgeOnResource(finding: EngineFinding): ResourceVerdict & { finding: EngineFinding } {
    const { urn, subject, allowedBy } = finding;
    const { exemptions, allowLocalWaivers } = waiverOptions(this.options);
    // A URN reads urn:pulumi:stack::project::type::name. It is all that names the project in an audit.
    const exemption = byExemption(exemptions, { urn, project: projectInUrn(urn) }, this.facts.today);
    if (exemption.waiver) return { urn, finding, ...exemption };
    const local = allowedBy === undefined ? this.byTwins(subject) : byStackConfig(allowedBy, allowLocalWaivers);
    return { urn, finding, waiver: local.waiver, remarks: [...exemption.remarks, ...local.remarks] };
  }

  /** A waived finding stands for no other, since the next of its group may have no waiver. */
  private isRepeat({ finding, waiver }: { finding: EngineFinding } & Ruling): boolean {
    if (finding.group === undefined) return false;
    const key = `${waiver?.kind} ${finding.group}`;
    const isRepeat = this.reportedGroups.has(key);
    this.reportedGroups.add(key);
    return isRepeat;
  }

  /** Comments, baselines and file exemptions name places in files, so they reach an engine finding through its twins. */
  private byTwins(subject: string | undefined): Ruling {
    if (subject === undefined) return { remarks: [] };
    const twins = this.twinsBySubject().get(subject) ?? [];
    const waivers = twins.flatMap(({ waiver }) => waiver ?? []);
    if (twins.length === 0 || waivers.length < twins.length) {
      return this.withBaselineRemark({ remarks: twins.flatMap(({ remarks }) => remarks) });
    }
    return { waiver: waivers.reduce((a, b) => (lastDay(b) < lastDay(a) ? b : a)), remarks: [] };
  }

  private readonly twinsBySubject = once(() => {
    const twins = new Map<string | undefined, Verdict[]>();
    if (!this.mayBeWaivedInFiles()) return twins;
    for (const verdict of this.checkFiles().verdicts) addTo(twins, verdict.finding.subject, verdict);
    return twins;
  });

  /** `checkFiles` reads lock files, which a preview otherwise has no use for. */
  private mayBeWaivedInFiles(): boolean {
    const { name } = this.policy;
    const { files } = this.facts;
    if (files instanceof CouldNotTell) return false;
    return (
      (this.baseline?.entries ?? []).some(({ policy }) => policy === name) ||
      files.source.waiverComments.some(({ text }) => text.includes(name)) ||
      waiverOptions(this.options).exemptions.some(({ file }) => file !== undefined)
    );
  }

  /** One that cannot be read waives nothing. */
  private get baseline(): Baseline | undefined {
    return this.facts.baseline instanceof CouldNotTell ? undefined : this.facts.baseline;
  }

  private withBaselineRemark<Ruled extends Ruling>(verdict: Ruled): Ruled {
    const { baseline } = this.facts;
    if (!(baseline instanceof CouldNotTell) || !waiverOptions(this.options).allowLocalWaivers) return verdict;
    return { ...verdict, remarks: [...verdict.remarks, unreadableBaseline(baseline)] };
  }
}

export function unreadableBaseline({ message }: CouldNotTell): string {
  return `The baseline cannot be read, so it waives nothing. ${message}`;
}

/** What a policy does not declare may not have been gathered, and must not look like "nothing there". */
function checkDeclared({ name, needs }: Policy, need: Need): void {
  if (!needs.includes(need)) throw new Error(`${name} reads ${need}, which is not among its needs.`);
}

function onlyDeclared(files: ProjectFiles, policy: Policy): ProjectFiles {
  const declared = (need: Need): ProjectFiles => {
    checkDeclared(policy, need);
    return files;
  };
  return {
    dir: files.dir,
    project: files.project,
    get stacks() {
      return declared("stacks").stacks;
    },
    get hasUncheckedStacks() {
      return declared("stacks").hasUncheckedStacks;
    },
    get versions() {
      return declared("versions").versions;
    },
    get edits() {
      return declared("history").edits;
    },
    get source() {
      return declared("source").source;
    },
  };
}
