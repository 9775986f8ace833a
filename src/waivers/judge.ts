import { displayPath } from "../files/paths";
import { ALLOW_MOVE_KEY } from "../model/allowed-moves";
import { countEach } from "../model/collections";
import type { FileFinding } from "../model/finding";
import type { Options, ProjectFiles } from "../model/policy";
import { count, printable } from "../model/text";
import { type Exemption, lastDay, type Waiver, waiverOptions } from "../model/waiver";
import type { Baseline } from "./baseline";
import { describeGain, type Match, matchEntries } from "./baseline-match";
import { COMMENT_FORM, type WaiverRequest, WaiverRequests } from "./comments";
import { covers, type ExemptionTarget, hasExpired } from "./exemptions";

export interface WaiverStatus {
  readonly waiver?: Waiver;
  /** Why a waiver that was meant for this finding does not hold. Empty when the finding is waived. */
  readonly remarks: readonly string[];
}

export interface JudgedFinding extends WaiverStatus {
  readonly finding: FileFinding;
  /** The finding's message and then the remarks. Show this one. */
  readonly message: string;
}

/** One policy's findings in one unit. */
export interface JudgedPolicy {
  readonly policy: string;
  readonly options: Options;
  readonly judgedFindings: readonly JudgedFinding[];
}

export interface WaiverContext {
  readonly files: ProjectFiles;
  /** `undefined` if the baseline could not be read. */
  readonly baseline?: Baseline;
  /** The resource that findings are reported on, in a preview. */
  readonly urn?: string;
  /** As YYYY-MM-DD. */
  readonly today: string;
}

/** Decides which of one policy's findings in one unit are waived. Pass them all at once, as a baseline counts them. */
export function judge(
  policy: string,
  options: Options,
  findings: readonly FileFinding[],
  { files, baseline, urn, today }: WaiverContext,
): JudgedPolicy {
  if (findings.length === 0) return { policy, options, judgedFindings: [] };
  const { exemptions, allowLocalWaivers } = waiverOptions(options);
  const requests = new WaiverRequests(files.source.waiverComments);
  const statuses = findings.map((finding) => {
    const target = { urn, project: files.project?.name, file: displayPath(finding.location.file, files.dir) };
    const comment = byComment(requests.at(finding.location, policy), allowLocalWaivers);
    const allowance = finding.allowedBy === undefined ? [] : [byStackConfig(finding.allowedBy, allowLocalWaivers)];
    return { finding, status: firstWaiver(comment, ...allowance, byExemption(exemptions, target, today)) };
  });
  const open = statuses.filter(({ status }) => !status.waiver).map(({ finding }) => finding);
  const matches = matchEntries(policy, open, baseline?.entries ?? [], files.dir);
  const excused = countEach([...matches.keys()].map(kindOf));

  const judgedFindings = statuses.map(({ finding, status: earlier }): JudgedFinding => {
    const alike = excused.get(kindOf(finding)) ?? 0;
    const status = firstWaiver(earlier, byBaseline(matches.get(finding), alike, allowLocalWaivers));
    return { ...status, finding, message: [finding.message, ...status.remarks].join("\n") };
  });
  return { policy, options, judgedFindings };
}

function kindOf({ location, identity }: FileFinding): string {
  return `${location.file}\0${identity}`;
}

/** `alike` counts the findings with the same file and identity that have a baseline entry. */
function byBaseline(match: Match | undefined, alike: number, allowLocalWaivers: boolean): WaiverStatus {
  if (!match && alike === 0) return { remarks: [] };
  if (!allowLocalWaivers) return { remarks: [forbidden("Its baseline entry")] };
  if (!match)
    return { remarks: [`The baseline holds ${count(alike, "such finding")} in this file, and this is an extra one.`] };
  if (match.gained.length === 0) return { waiver: { kind: "baseline" }, remarks: [] };
  return { remarks: [`The baseline waives only the resources that it lists. ${describeGain(match)}`] };
}

function firstWaiver(...statuses: readonly WaiverStatus[]): WaiverStatus {
  return statuses.find(({ waiver }) => waiver) ?? { remarks: statuses.flatMap(({ remarks }) => remarks) };
}

function byComment(requests: readonly WaiverRequest[], allowLocalWaivers: boolean): WaiverStatus {
  if (requests.length === 0) return { remarks: [] };
  if (!allowLocalWaivers) return { remarks: [forbidden("Its safe-providers-ignore comment")] };
  const reason = requests.find((request) => request.reason)?.reason;
  if (reason) return { waiver: { kind: "comment", reason }, remarks: [] };
  return { remarks: [`Its comment gives no reason, so it waives nothing. Write: ${COMMENT_FORM}`] };
}

export function byStackConfig(entry: string, allowLocalWaivers: boolean): WaiverStatus {
  const reason = `${ALLOW_MOVE_KEY} allows ${printable(entry)}`;
  if (!allowLocalWaivers) return { remarks: [`${reason}. ${forbidden("That")}`] };
  return { waiver: { kind: "stack config", reason }, remarks: [] };
}

function forbidden(what: string): string {
  return `${what} does not count, because this policy has allowLocalWaivers: false.`;
}

/** Of several exemptions for one finding, the one that lasts longest decides. */
export function byExemption(exemptions: readonly Exemption[], target: ExemptionTarget, today: string): WaiverStatus {
  const matching = exemptions.filter((exemption) => covers(exemption, target));
  if (matching.length === 0) return { remarks: [] };
  const longest = matching.reduce((a, b) => (lastDay(b) > lastDay(a) ? b : a));
  const { reason, expires } = longest;
  if (hasExpired(longest, today))
    return { remarks: [`Its exemption expired on ${expires}. The reason was: ${printable(reason)}`] };
  return { waiver: { kind: "exemption", reason, ...(expires === undefined ? {} : { expires }) }, remarks: [] };
}

/** One line that counts the waivers used, with the nearest expiry. `undefined` when there are none. */
export function summariseWaivers(waivers: readonly Waiver[]): string | undefined {
  if (waivers.length === 0) return undefined;
  const kinds = (["exemption", "comment", "baseline", "stack config"] as const)
    .map((kind) => ({ kind, count: waivers.filter((waiver) => waiver.kind === kind).length }))
    .filter(({ count }) => count > 0)
    .map(({ kind, count }) => `${count} by ${kind}`);
  const [soonest] = waivers.flatMap(({ expires }) => expires ?? []).sort();
  const expiry = soonest === undefined ? "" : ` The nearest expiry is ${soonest}.`;
  return `${waivers.length} finding${waivers.length === 1 ? "" : "s"} waived (${kinds.join(", ")}).${expiry}`;
}
