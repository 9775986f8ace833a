import { classNameOf } from "../../../policies/shared/constructions";
import { quote } from "../../../policies/shared/wording";
import { moveWords } from "../../model/allowed-moves";
import type { CauseKind } from "../../model/explanation";
import type { Project } from "../../model/project";
import type { SourceFacts } from "../../model/source";
import { quote as quoteText } from "../../model/text";
import { nameInUrn, typesInUrn } from "../../model/urn";
import type { Target } from "../../providers/target";
import type { Plan } from "../plan/plan";

/** Everything that is available for working out a cause. */
export interface Evidence {
  readonly plan: Plan;
  /** The stack's name, for the commands in a fix. */
  readonly stack?: string;
  /** The plan's project, if it was found. */
  readonly project?: Project;
  readonly source?: SourceFacts;
}

export interface Wording {
  /** Completes "3 resources are replaced …". `who` names the resources at the root, one or many. */
  readonly because: (who: string) => string;
  readonly advice: readonly string[];
}

/** A root cause. */
export interface Reason extends Wording {
  readonly kind: CauseKind;
  readonly urn: string;
  readonly keys?: readonly string[];
  readonly isUncertain?: boolean;
  /** As in `us-east-1 -> us-west-2`, where a target changed and both of its values may be shown. */
  readonly move?: string;
  /**
   * The wording for several such reasons together. It is needed where the wording for one has details besides `who`.
   */
  readonly folded?: Wording;
}

/** Why one resource is replaced or deleted. */
export interface Blame {
  readonly reason: Reason;
  /** The URN of the resource whose replacement causes this one, if the cause is indirect. */
  readonly through?: string;
  readonly alias?: string;
  /** For a rename: the resource that is created in its place. */
  readonly successor?: string;
  /** For a rename: each pair of an old URN and its successor that it may be part of. */
  readonly renames?: readonly (readonly [string, string])[];
}

const MOST_LISTED = 3;

export const RUN_LIVE = "Run `safe-providers why` in the project's folder, without --input, to see it.";

/** As in `Bucket "logs"`. */
export function nameOf(urn: string): string {
  return `${word(classNameOf(typesInUrn(urn)))} ${quote(nameInUrn(urn))}`;
}

/** A key, a path or a type: bare where it is plain, and otherwise in quotes. */
export function word(text: string): string {
  return /^[\w.:/[\]-]{1,80}$/.test(text) ? text : quoteText(text);
}

export function moveOf(target: Target, from: string, to: string): string {
  return moveWords(target.plainForm?.(from) ?? from, target.plainForm?.(to) ?? to);
}

/** "a, b and c", or "a, b, c and 7 more". */
export function listOf(items: readonly string[]): string {
  const shown =
    items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED), `${items.length - MOST_LISTED} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}
