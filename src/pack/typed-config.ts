import type * as policies from "../../policies/list";
import type { ConfigLevel } from "../config/config";
import type { Options, Policy } from "../model/policy";
import type { WaiverOptions } from "../model/waiver";

/** One policy's entry: a level, or an object with a level and options. */
export type PolicyConfig<Own = unknown> =
  ConfigLevel | ({ readonly enforcementLevel?: ConfigLevel } & WaiverOptions & Own);

type AnyPolicy = (typeof policies)[keyof typeof policies];

/** A policy without options of its own is typed as taking any. */
type OwnOptions<Of> = Of extends Policy<string, infer Own> ? (Options extends Own ? unknown : Partial<Own>) : never;

/** The same shape as the JSON that `--policy-pack-config` takes. */
export type SafeProvidersConfig = {
  /** The level of every policy that has none of its own. It also switches on those that are off by default. */
  readonly all?: ConfigLevel;
} & { readonly [Each in AnyPolicy as Each["name"]]?: PolicyConfig<OwnOptions<Each>> };
