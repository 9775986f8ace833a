import { displayPath } from "../files/paths";
import type { FileFinding } from "../model/finding";
import type { Options, ProjectFiles } from "../model/policy";
import { type Exemption, lastDay, type Waiver, waiverOptions } from "../model/waiver";
import { type Baseline, entryKey } from "./baseline";
import { COMMENT_FORM, type WaiverRequest, WaiverRequests } from "./comments";
import { covers, type ExemptionTarget, hasExpired } from "./exemptions";

export interface Ruling {
  readonly waiver?: Waiver;
  /** Why a waiver that was meant for this finding does not hold. Empty when the finding is waived. */
  readonly remarks: readonly string[];
}

export interface Verdict extends Ruling {
  readonly finding: FileFinding;
  /** The finding's message and then the remarks. Show this one. */
  readonly message: string;
}

/** One policy's findings in one unit. */
export interface Judgement {
  readonly policy: string;
  readonly options: Options;
  readonly verdicts: readonly Verdict[];
}

export interface WaiverContext {
  readonly files: ProjectFiles;
  /** From `readBaseline(files.dir)`. Leave out one that could not be read. */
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
): Judgement {
  if (findings.length === 0) return { policy, options, verdicts: [] };
  const { exemptions, allowLocalWaivers } = waiverOptions(options);
  const requests = new WaiverRequests(files.source.waiverComments);
  const seen = new Map<string, number>();

  const byBaseline = (file: string, identity: string): Ruling => {
    const key = entryKey({ file, policy, identity });
    const allowed = baseline?.entries.get(key)?.count ?? 0;
    if (allowed === 0) return { remarks: [] };
    if (!allowLocalWaivers) return { remarks: [forbidden("Its baseline entry")] };
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    if (count <= allowed) return { waiver: { kind: "baseline" }, remarks: [] };
    return {
      remarks: [
        `The baseline holds ${allowed} such finding${allowed === 1 ? "" : "s"} in this file. This is one more.`,
      ],
    };
  };

  const verdicts = findings.map((finding): Verdict => {
    const file = displayPath(finding.location.file, files.dir);
    const ruling = firstWaiver([
      () => byComment(requests.at(finding.location, policy), allowLocalWaivers),
      () => byExemption(exemptions, { urn, project: files.project?.name, file }, today),
      () => byBaseline(file, finding.identity),
    ]);
    return { ...ruling, finding, message: [finding.message, ...ruling.remarks].join("\n") };
  });
  return { policy, options, verdicts };
}

function firstWaiver(ways: readonly (() => Ruling)[]): Ruling {
  const remarks: string[] = [];
  for (const way of ways) {
    const ruling = way();
    if (ruling.waiver) return ruling;
    remarks.push(...ruling.remarks);
  }
  return { remarks };
}

function byComment(requests: readonly WaiverRequest[], allowLocalWaivers: boolean): Ruling {
  if (requests.length === 0) return { remarks: [] };
  if (!allowLocalWaivers) return { remarks: [forbidden("Its safe-providers-ignore comment")] };
  const reason = requests.find((request) => request.reason)?.reason;
  if (reason) return { waiver: { kind: "comment", reason }, remarks: [] };
  return { remarks: [`Its comment gives no reason, so it waives nothing. Write: ${COMMENT_FORM}`] };
}

function forbidden(what: string): string {
  return `${what} does not count, because this policy has allowLocalWaivers: false.`;
}

/** Of several exemptions for one finding, the one that lasts longest decides. */
export function byExemption(exemptions: readonly Exemption[], target: ExemptionTarget, today: string): Ruling {
  const matching = exemptions.filter((exemption) => covers(exemption, target));
  if (matching.length === 0) return { remarks: [] };
  const longest = matching.reduce((a, b) => (lastDay(b) > lastDay(a) ? b : a));
  const { reason, expires } = longest;
  if (hasExpired(longest, today))
    return { remarks: [`Its exemption expired on ${expires}. The reason was: ${reason}`] };
  return { waiver: { kind: "exemption", reason, ...(expires === undefined ? {} : { expires }) }, remarks: [] };
}

/** One line that counts the waivers used, with the nearest expiry. Nothing when there are none. */
export function summariseWaivers(waivers: readonly Waiver[]): string | undefined {
  if (waivers.length === 0) return undefined;
  const kinds = (["exemption", "comment", "baseline"] as const)
    .map((kind) => ({ kind, count: waivers.filter((waiver) => waiver.kind === kind).length }))
    .filter(({ count }) => count > 0)
    .map(({ kind, count }) => `${count} by ${kind}`);
  const [soonest] = waivers.flatMap(({ expires }) => expires ?? []).sort();
  const expiry = soonest === undefined ? "" : ` The nearest expiry is ${soonest}.`;
  return `${waivers.length} finding${waivers.length === 1 ? "" : "s"} waived (${kinds.join(", ")}).${expiry}`;
}
