import type { Location } from "../model/location";
import type { WaiverComment } from "../model/source";

/** What `safe-providers-ignore POLICY[, POLICY] -- reason` asks for. */
export interface WaiverRequest {
  readonly comment: WaiverComment;
  readonly policies: readonly string[];
  /** Empty when the comment gives none. */
  readonly reason: string;
}

export const COMMENT_FORM = "safe-providers-ignore POLICY -- the reason";

export function parseWaiverComment(comment: WaiverComment): WaiverRequest {
  const text = comment.text.replace(/^safe-providers-ignore:?/, "");
  const dashes = text.indexOf("--");
  const names = dashes < 0 ? text : text.slice(0, dashes);
  // The lines of a block comment may each start with a star.
  const words = dashes < 0 ? [] : text.slice(dashes + 2).split(/\s+/);
  const reason = words.filter((word) => /[^*-]/.test(word)).join(" ");
  return { comment, policies: names.split(/[\s,:*]+/).filter(Boolean), reason };
}

/** Finds the comments that apply to a location: those for its line, and those for the first line of its statement. */
export class WaiverRequests {
  private readonly byLine = new Map<string, WaiverRequest[]>();

  constructor(comments: readonly WaiverComment[]) {
    for (const comment of comments) {
      const key = `${comment.targetLine}:${comment.location.file}`;
      this.byLine.set(key, [...(this.byLine.get(key) ?? []), parseWaiverComment(comment)]);
    }
  }

  at({ file, line, statementLine = line }: Location, policyName: string): WaiverRequest[] {
    return [...new Set([line, statementLine])]
      .flatMap((target) => this.byLine.get(`${target}:${file}`) ?? [])
      .filter(({ policies }) => policies.includes(policyName));
  }
}
