/** What lets one finding pass. */
export interface Waiver {
  readonly kind: "exemption" | "comment" | "baseline" | "stack config";
  /** `undefined` for a baseline, which records no reason. */
  readonly reason?: string;
  readonly expires?: string;
}

/** A waiver that the policy's owner grants in the policy config. */
export type Exemption = {
  readonly reason: string;
  /** The last day on which it holds, as YYYY-MM-DD in UTC. */
  readonly expires?: string;
} & (
  | { readonly urn: string; readonly project?: never; readonly file?: never }
  | { readonly project: string; readonly file?: string; readonly urn?: never }
);

/** The options that every policy has. */
export interface WaiverOptions {
  /** Findings that the policy's owner accepts. */
  readonly exemptions?: readonly Exemption[];
  /** False makes the policy ignore comments and baselines. */
  readonly allowLocalWaivers?: boolean;
}

export function waiverOptions({ exemptions = [], allowLocalWaivers = true }: WaiverOptions): Required<WaiverOptions> {
  return { exemptions, allowLocalWaivers };
}

/** A moment's day in UTC, so that every machine agrees on when an exemption ends. */
export function dayOf(moment: Date): string {
  return moment.toISOString().slice(0, 10);
}

/** A waiver's last day, in a form that sorts: "never" comes after every date. */
export function lastDay({ expires }: Pick<Waiver, "expires">): string {
  return expires ?? "never";
}
