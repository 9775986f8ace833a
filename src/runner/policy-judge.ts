import { entryAllowing } from "../model/allowed-moves";
import { addTo, once } from "../model/collections";
import { CouldNotTell } from "../model/could-not-tell";
import type { Allowance, EngineFinding, FileFinding } from "../model/finding";
import type { Options } from "../model/policy";
import { projectInUrn } from "../model/urn";
import { lastDay, waiverOptions } from "../model/waiver";
import type { Baseline } from "../waivers/baseline";
import { byExemption, byStackConfig, judge, type WaiverStatus, type JudgedFinding } from "../waivers/judge";
import type { Facts } from "./facts";

/** A finding on a resource, and whether it is waived. A finding from the source also has a location. */
export interface JudgedResourceFinding extends WaiverStatus {
  readonly urn: string;
  readonly finding: EngineFinding | FileFinding;
  /** The `allowMove` entry that matches the finding, whether or not the policy's options let it count. */
  readonly matchedEntry?: string;
  /** The entry to offer the user, where none matches. */
  readonly offer?: Allowance;
}

type JudgedEngineFinding = JudgedResourceFinding & { readonly finding: EngineFinding };

/** After this many findings of one group, each with an entry of its own, one more finding stands for the rest. */
const MOST_OWN_ENTRIES = 5;

/** Decides which of one policy's findings are waived, and drops those that repeat an earlier one. */
export class PolicyJudge {
  /** For each group, the entries of the findings that were kept. */
  private readonly kept = new Map<string, Set<string | undefined>>();

  /** `findingsInFiles` gives what `check` would report. It is called only if a waiver in the files may need it. */
  constructor(
    private readonly policy: string,
    private readonly options: Options,
    private readonly facts: Facts,
    private readonly findingsInFiles: () => readonly FileFinding[],
  ) {}

  inFiles(findings: readonly FileFinding[], urn?: string): readonly JudgedFinding[] {
    const { files, today } = this.facts;
    if (files instanceof CouldNotTell) return [];
    return judge(this.policy, this.options, findings, { files, baseline: this.baseline, urn, today }).judgedFindings;
  }

  /** For findings in the source, which a preview reports on the resource `urn`. */
  inProgram(findings: readonly FileFinding[], urn: string): JudgedResourceFinding[] {
    return this.inFiles(findings, urn).map((judged) => this.withBaselineRemark({ ...judged, urn }));
  }

  onResources(findings: readonly EngineFinding[]): JudgedResourceFinding[] {
    const judgedFindings = findings.flatMap((finding) => this.unlessRepeated(this.onResource(finding)) ?? []);
    // A costly message is a getter. Copying builds it, and only for the findings that are shown.
    return judgedFindings.map((judged) => (judged.waiver ? judged : { ...judged, finding: { ...judged.finding } }));
  }

  private onResource(finding: EngineFinding): JudgedEngineFinding {
    const { urn, subject, allowance } = finding;
    const { exemptions, allowLocalWaivers } = waiverOptions(this.options);
    const matchedEntry = allowance && entryAllowing(this.facts.stack?.config.allowedMoves ?? [], allowance);
    // The URN is all that names the project in an audit.
    const exemption = byExemption(exemptions, { urn, project: projectInUrn(urn) }, this.facts.today);
    if (exemption.waiver) return { urn, finding, matchedEntry, ...exemption };
    const local = matchedEntry === undefined ? this.bySubject(subject) : byStackConfig(matchedEntry, allowLocalWaivers);
    const offer = matchedEntry === undefined ? allowance : undefined;
    const remarks = [...exemption.remarks, ...local.remarks];
    return { urn, finding, matchedEntry, offer, waiver: local.waiver, remarks };
  }

  /** Drops a repeat within a group. A waived finding never suppresses an unwaived one. */
  private unlessRepeated(judged: JudgedEngineFinding): JudgedEngineFinding | undefined {
    const { finding, waiver, matchedEntry, offer } = judged;
    if (finding.group === undefined) return judged;
    const key = `${waiver?.kind} ${finding.group}`;
    const entries = this.kept.get(key) ?? new Set();
    const wider = entries.size >= MOST_OWN_ENTRIES && !entries.has(offer?.entry) ? offer?.wider : undefined;
    const entry = matchedEntry ?? wider ?? offer?.entry;
    if (entries.has(entry)) return undefined;
    this.kept.set(key, entries.add(entry));
    return offer && wider ? { ...judged, offer: { ...offer, entry: wider } } : judged;
  }

  /**
   * Comments, baselines and file exemptions name locations in files. They waive an engine finding if they waive every
   * file finding with the same subject.
   */
  private bySubject(subject: string | undefined): WaiverStatus {
    if (subject === undefined) return { remarks: [] };
    const inFiles = this.fileFindingsBySubject().get(subject) ?? [];
    const waivers = inFiles.flatMap(({ waiver }) => waiver ?? []);
    if (inFiles.length === 0 || waivers.length < inFiles.length) {
      return this.withBaselineRemark({ remarks: inFiles.flatMap(({ remarks }) => remarks) });
    }
    return { waiver: waivers.reduce((a, b) => (lastDay(b) < lastDay(a) ? b : a)), remarks: [] };
  }

  private readonly fileFindingsBySubject = once(() => {
    const judgedFindings = new Map<string | undefined, JudgedFinding[]>();
    if (!this.mayBeWaivedInFiles()) return judgedFindings;
    for (const judged of this.inFiles(this.findingsInFiles())) addTo(judgedFindings, judged.finding.subject, judged);
    return judgedFindings;
  });

  /** `checkFiles` reads lock files, which a preview otherwise has no use for. */
  private mayBeWaivedInFiles(): boolean {
    const { files } = this.facts;
    if (files instanceof CouldNotTell) return false;
    return (
      (this.baseline?.entries ?? []).some(({ policy }) => policy === this.policy) ||
      files.source.waiverComments.some(({ text }) => text.includes(this.policy)) ||
      waiverOptions(this.options).exemptions.some(({ file }) => file !== undefined)
    );
  }

  /** An unreadable baseline waives no finding. */
  private get baseline(): Baseline | undefined {
    return this.facts.baseline instanceof CouldNotTell ? undefined : this.facts.baseline;
  }

  private withBaselineRemark<Status extends WaiverStatus>(judged: Status): Status {
    const { baseline } = this.facts;
    if (!(baseline instanceof CouldNotTell) || !waiverOptions(this.options).allowLocalWaivers) return judged;
    return { ...judged, remarks: [...judged.remarks, unreadableBaseline(baseline)] };
  }
}

export function unreadableBaseline({ message }: CouldNotTell): string {
  return `The baseline cannot be read, so it waives nothing. ${message}`;
}
