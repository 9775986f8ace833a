import { SECRET_SIGNATURE, SIGNATURE_KEY } from "../../knowledge/signatures";
import type { CloudObjects, InputDigest } from "../../model/deployed";
import { ENCRYPTED } from "../../model/place";
import { type Properties, UNKNOWN } from "../../model/resource";
import { isRecord } from "../../model/values";

export const UNKNOWN_VALUE = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const HIDDEN_SECRET = "[secret]";

/** A step as the engine writes it, with the field names of `preview --json`. */
export interface EngineStep {
  readonly op: string;
  readonly urn: string;
  readonly replaceReasons?: readonly string[] | null;
  readonly diffReasons?: readonly string[] | null;
  readonly detailedDiff?: Readonly<Record<string, { readonly kind?: string; readonly diffKind?: string }>> | null;
  readonly oldState?: EngineState | null;
  readonly newState?: EngineState | null;
}

/** An event has only the fields down to `inputs`. */
export interface EngineState {
  readonly urn?: string;
  readonly id?: string;
  readonly custom?: boolean;
  readonly delete?: boolean;
  readonly external?: boolean;
  readonly protect?: boolean;
  readonly taint?: boolean;
  readonly retainOnDelete?: boolean;
  readonly parent?: string;
  readonly provider?: string;
  readonly inputs?: unknown;
  readonly propertyDependencies?: Readonly<Record<string, readonly string[] | null>>;
  readonly sourcePosition?: string;
  readonly stackTrace?: readonly { readonly sourcePosition?: string }[];
  readonly importID?: string;
  readonly pendingReplacement?: boolean;
  readonly replaceOnChanges?: readonly string[];
  readonly replacementTrigger?: unknown;
  readonly replaceWith?: readonly string[];
  readonly deletedWith?: string;
}

/** What is kept of a resource that the plan creates, replaces or deletes. A large plan has tens of thousands. */
export interface Step {
  readonly urn: string;
  readonly type: string;
  readonly op: "create" | "replace" | "delete";
  /** False for a component. */
  readonly isCustom: boolean;
  readonly oldId?: string;
  readonly parent?: string;
  /** Each is the provider's URN, `::`, and its ID. */
  readonly oldProvider?: string;
  readonly newProvider?: string;
  readonly isRetained: boolean;
  readonly isProtected: boolean;
  /** What the plan gives as the reasons for a replacement. */
  readonly changes: readonly Change[];
  /** The inputs that hold an unknown value. */
  readonly unknownKeys: readonly string[];
  /** Set only for a resource that is created or deleted. */
  readonly digest?: InputDigest;
  readonly objects?: CloudObjects;
  /** An `import` option replaces it with the object of another ID. */
  isImported?: boolean;
  /** The program now reads it, as with `X.get`, under another ID. */
  readonly isNowRead?: boolean;
  readonly isTainted?: boolean;
  /** A Kubernetes object's `immutable` field. */
  readonly isImmutable?: boolean;
  /** An earlier update replaced it, and ended before it had deleted this old one. */
  readonly isLeftOver?: boolean;
  details?: Details;
}

/** What only `preview --json` shows of a step. */
export interface Details {
  /** As in `project:///index.ts#4,1`. */
  readonly position?: string;
  /** For each input, the resources whose outputs went into it. */
  readonly dependencies: Readonly<Record<string, readonly string[] | null>>;
  readonly isPending: boolean;
  /** What became of its `replacementTrigger`, if that forces a replacement. */
  readonly trigger?: "changed" | "unknown";
  readonly replaceOnChanges: readonly string[];
  /** The resources in its `replaceWith` and `deletedWith` options. */
  readonly tiedTo: readonly string[];
}

export interface Change {
  /** As in `metadata.namespace`. */
  readonly path: string;
  /** The input that the path starts with. */
  readonly key: string;
  readonly isUnknown: boolean;
  /** Whether the input is the same as before, so that something else must differ. */
  readonly isSame: boolean;
  /** Only short strings are kept, to be compared with a provider's settings. They are printed only for a target. */
  readonly before?: string;
  readonly after?: string;
}

/** A state's inputs, with `UNKNOWN` and `ENCRYPTED` in place of the engine's marks. */
export function inputsOf(state: Pick<EngineState, "inputs"> | null | undefined): Properties {
  const inputs = marked(state?.inputs);
  return isRecord(inputs) ? inputs : {};
}

function marked(value: unknown): unknown {
  if (value === UNKNOWN_VALUE) return UNKNOWN;
  if (value === HIDDEN_SECRET) return ENCRYPTED;
  if (Array.isArray(value)) return value.map(marked);
  if (!isRecord(value)) return value;
  if (value[SIGNATURE_KEY] === SECRET_SIGNATURE) return ENCRYPTED;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, marked(item)]));
}

/** The URN in a provider reference, which has the form `<URN>::<ID>`. */
export function urnIn(reference: string): string {
  return reference.slice(0, reference.lastIndexOf("::"));
}
