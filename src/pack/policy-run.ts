import { waiverOptions } from "../config/options";
import type { EngineFinding } from "../model/finding";
import type { Location } from "../model/location";
import type { Options, Policy, ProjectFiles, Run } from "../model/policy";
import type { Resource, StackResource } from "../model/resource";
import { portablePath } from "../waivers/baseline";
import { byExemption, judge, type Ruling, type Verdict } from "../waivers/judge";
import type { Program } from "./program";
import { ROOT_STACK_TYPE } from "./resources";
import type { Session } from "./session";

/** A finding with its whole text, and the waiver that lets it pass, if there is one. */
interface Outcome extends Pick<Ruling, "waiver"> {
  readonly urn: string;
  readonly message: string;
}

export interface Result {
  readonly outcomes: readonly Outcome[];
  /** Why the policy could not look, so that Pulumi does not count it as passed. */
  readonly notApplicable?: string;
}

/** One policy in one run: it calls the policy's checks, and rules on their findings. */
export class PolicyRun {
  private readonly run: Run;
  private missedFiles = false;
  private twinsBySubject?: Map<string | undefined, Verdict[]>;

  constructor(
    private readonly policy: Policy,
    private readonly options: Options,
    private readonly session: Session,
    private readonly program: Program,
  ) {
    const seen = new Set<string>();
    const firstTime = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
    const { files, notFound } = program;
    const run: Run = { stack: session.stack, env: session.host.env, options, files, notFound, firstTime };
    // Asking for files that are not there is how a check shows that it cannot tell.
    this.run = files ? run : Object.defineProperty(run, "files", { get: () => void (this.missedFiles = true) });
  }

  checkResource(resource: Resource): Result {
    const { policy } = this;
    this.missedFiles = false;
    const applies = policy.resourceType === undefined || policy.resourceType === resource.type;
    const findings = applies ? (policy.checkResource?.(resource, this.run) ?? []) : [];
    const outcomes = findings.map((finding) => this.rule(finding));
    if (resource.type === ROOT_STACK_TYPE) outcomes.push(...this.checkProgram(resource.urn));
    // A policy for every type has judged other resources without the files, so it does apply.
    const needsFiles = policy.resourceType !== undefined || !policy.checkResource;
    if (outcomes.length > 0 || !this.missedFiles || !needsFiles) return { outcomes };
    const why = this.session.stack ? "they were not found" : "an audit has none";
    return { outcomes, notApplicable: `This policy needs the program's files, and ${why}.` };
  }

  checkStack(resources: readonly StackResource[]): Result {
    return { outcomes: (this.policy.checkStack?.(resources, this.run) ?? []).map((finding) => this.rule(finding)) };
  }

  private checkProgram(urn: string): Outcome[] {
    if (!this.policy.checkProgram) return [];
    const { files } = this.run;
    if (!files) return [];
    const { baseline } = this.program;
    const findings = this.policy.checkProgram(files, this.run);
    const { verdicts } = judge(this.policy.name, this.options, findings, {
      files,
      baseline,
      urn,
      today: this.session.today,
    });
    return verdicts.map((verdict) => {
      const lines = [...describeInSource(verdict, files), ...this.baselineRemarks()];
      return { urn, message: lines.join("\n"), waiver: verdict.waiver };
    });
  }

  private rule({ urn, message, subject }: EngineFinding): Outcome {
    // A URN reads urn:pulumi:stack::project::type::name. It is all that names the project in an audit.
    const target = { urn, project: urn.split("::")[1] };
    const exemption = byExemption(waiverOptions(this.options).exemptions, target, this.session.today);
    const twins = exemption.waiver || subject === undefined ? undefined : this.byTwins(subject);
    const remarks = new Set([...exemption.remarks, ...(twins?.remarks ?? [])]);
    return { urn, message: [message, ...remarks].join("\n"), waiver: exemption.waiver ?? twins?.waiver };
  }

  /** Comments, baselines and file exemptions name places in files, so they reach an engine finding through its twins. */
  private byTwins(subject: string): Ruling {
    this.twinsBySubject ??= this.judgeFiles();
    const twins = this.twinsBySubject.get(subject) ?? [];
    const waivers = twins.flatMap(({ waiver }) => waiver ?? []);
    if (twins.length === 0 || waivers.length < twins.length) {
      return { remarks: [...twins.flatMap(({ remarks }) => remarks), ...this.baselineRemarks()] };
    }
    const soonest = waivers.reduce((a, b) => ((b.expires ?? "never") < (a.expires ?? "never") ? b : a));
    return { waiver: soonest, remarks: [] };
  }

  private judgeFiles(): Map<string | undefined, Verdict[]> {
    const bySubject = new Map<string | undefined, Verdict[]>();
    const { files, baseline } = this.program;
    if (!files || !this.mayBeWaivedInFiles(files)) return bySubject;
    const findings = this.policy.checkFiles?.(files, { options: this.options, note: () => undefined }) ?? [];
    const { verdicts } = judge(this.policy.name, this.options, findings, {
      files,
      baseline,
      today: this.session.today,
    });
    for (const verdict of verdicts) {
      const { subject } = verdict.finding;
      if (!bySubject.get(subject)?.push(verdict)) bySubject.set(subject, [verdict]);
    }
    return bySubject;
  }

  /** `checkFiles` reads stack files and lock files, which a preview otherwise has no use for. */
  private mayBeWaivedInFiles(files: ProjectFiles): boolean {
    const { name } = this.policy;
    return (
      [...(this.program.baseline?.entries.values() ?? [])].some(({ policy }) => policy === name) ||
      files.source.waiverComments.some(({ text }) => text.includes(name)) ||
      waiverOptions(this.options).exemptions.some(({ file }) => file !== undefined)
    );
  }

  private baselineRemarks(): string[] {
    const { baselineError } = this.program;
    return baselineError !== undefined && waiverOptions(this.options).allowLocalWaivers ? [baselineError] : [];
  }
}

function describeInSource({ finding, remarks }: Verdict, { dir }: ProjectFiles): string[] {
  const place = ({ file, line }: Location): string => `${portablePath(dir, file) || "."}:${line}`;
  const way = (finding.related ?? []).map((step) => `  ${place(step)}: ${step.message}`);
  return [`${place(finding.location)}: ${finding.message}`, ...way, ...remarks];
}
