import { cached } from "../model/collections";
import type { Told } from "../model/could-not-tell";
import type { Need, Policy, Run } from "../model/policy";
import type { Baseline } from "../waivers/baseline";

type Optional = "state" | "dir" | "handover" | "internalErrors" | "mayChange" | "remember" | "note";

/** All that was gathered for one project. The command has no stack and no environment. */
export interface Facts extends Pick<Run, "stack" | "env" | "files" | "today">, Partial<Pick<Run, Optional>> {
  /** `undefined` where there are no files. */
  readonly baseline?: Told<Baseline>;
}

export function newMemory(): Run["remember"] {
  return cached((create: () => unknown) => create()) as Run["remember"];
}

export function needsOf(policies: readonly Policy[]): Set<Need> {
  return new Set(policies.flatMap(({ needs }) => needs));
}
