import { cached, cachedWeakly } from "../model/collections";
import type {
  Call,
  ClassSummary,
  Expression,
  FunctionSummary,
  List,
  Literal,
  Parameter,
  RecordLiteral,
  Text,
} from "./summary";

/** What an expression can stand for. An expression has a list of these, one for each possibility. */
export type Value =
  | FunctionSummary
  | ClassSummary
  | RecordLiteral
  | List
  | Literal
  | Text
  | External
  | ResourceValue
  /** A function that a call returned, and so one that may use that call's arguments. */
  | { readonly kind: "closure"; readonly function: FunctionSummary; readonly madeBy: Call }
  /** An instance of one of the program's classes. `this` may also be an instance of a subclass. */
  | { readonly kind: "object"; readonly class: ClassSummary; readonly orSubclass?: boolean; readonly madeBy?: Call }
  | { readonly kind: "module"; readonly module: Module }
  /** Whatever a caller passes, or the member of it that `path` names. */
  | { readonly kind: "argument"; readonly parameter: Parameter; readonly path: readonly string[] }
  | { readonly kind: "output" }
  /** `gaveUp` is set if the analysis stopped at what may be the program's own code, and says why. */
  | { readonly kind: "unknown"; readonly gaveUp?: GiveUp };

/** Why the analysis stopped: it hit a limit, or a module is missing. */
export type GiveUp = "limit" | "missing";

export type Instance = Extract<Value, { kind: "object" }>;

/** A module, package or namespace. Its members are looked up in the order of these fields. */
export interface Module {
  /** The files whose exports are its members. */
  readonly files: readonly string[];
  /** Other members: submodules, or declarations that the resolver has an index of. */
  find?(name: string): Module | readonly Expression[] | undefined;
  /** Its name outside the repository. With this, any other member is something external. */
  readonly external?: string;
  /** Whether it should be in the repository, and is not. */
  readonly isMissing?: boolean;
}

/** In an external path: the result of calling what comes before, or an instance of it. */
export const CALLED = "()";

/** Something outside the repository, known only by its access path: `pulumi.Config().require` has three steps. */
export interface External {
  readonly kind: "external";
  /** The module as its resolver names it. It is "" for an undeclared name. */
  readonly module: string;
  readonly path: readonly string[];
  /**
   * Truthy if it is only assumed to come from this module, which was imported with a wildcard. An object holds the
   * grounds for the guess.
   */
  readonly guessed: boolean | object;
}

/** An instance of a provider's class. `declared` means that only a type annotation says so. */
export interface ResourceValue {
  readonly kind: "resource";
  readonly declared: boolean;
}

export const UNKNOWN: readonly Value[] = [{ kind: "unknown" }];
export const OUTPUT: readonly Value[] = [{ kind: "output" }];

/** The most values that one expression can have before the analysis gives up. */
export const MAX_VALUES = 2000;

export const GAVE_UP: Readonly<Record<GiveUp, Value>> = {
  limit: { kind: "unknown", gaveUp: "limit" },
  missing: { kind: "unknown", gaveUp: "missing" },
};

export function isGiveUp(value: Value): boolean {
  return value.kind === "unknown" && value.gaveUp !== undefined;
}

/** Whether there is at least one value, and every value passes the test. */
export function surely(values: readonly Value[], test: (value: Value) => boolean): boolean {
  return values.length > 0 && values.every(test);
}

export function isFunction(value: Value): boolean {
  return value.kind === "function" || value.kind === "closure";
}

/** A longer access path, on something external or on an argument, evaluates to an unknown value. */
export const MAX_PATH = 10;

// Externals are interned, so whatever is derived from one is computed once, however many files mention it.

const rootOf = cached((guessed: External["guessed"]) =>
  cached((module: string): External => ({ kind: "external", module, path: [], guessed })),
);

const stepsFrom = cachedWeakly(({ module, path, guessed }: External) =>
  cached((name: string): readonly [External] => [{ kind: "external", module, path: [...path, name], guessed }]),
);

export function externalAt(module: string, path: readonly string[], guessed: External["guessed"] = false): External {
  let external = rootOf(guessed)(module);
  for (const name of path) external = stepsFrom(external)(name)[0];
  return external;
}

export function step(external: External, name: string): readonly Value[] {
  return external.path.length < MAX_PATH ? stepsFrom(external)(name) : UNKNOWN;
}
