import { ENCRYPTED, type Mark, type Place, type Shell } from "../model/place";
import { type Properties, UNKNOWN } from "../model/resource";
import { isGiven, isRecord } from "../model/values";

/** Inputs from a run, from state or from a stack file. They may hold `UNKNOWN` and `ENCRYPTED`. */
export interface Settings {
  readonly props: Properties;
  /** Whether an input is a secret. Needed in a run, where secrets arrive decrypted. */
  isSecret?(key: string): boolean;
}

/** The first of these variables that is set. */
export function variableMark(variables: readonly string[], shell: Shell | undefined): Mark | undefined {
  const value = variables.map((name) => shell?.env[name]).find(Boolean);
  return value ? { kind: "value", value, isSecret: false } : undefined;
}

/** Reads the inputs that make up one place, and remembers whether any was set, unknown or encrypted. */
export class InputReader {
  isSet = false;
  encrypted?: string;
  private isUnknown = false;

  constructor(readonly settings: Settings) {}

  mark(kind: Mark["kind"], key: string, value: unknown = this.read(key)): Mark | undefined {
    const text = this.readable(key, value);
    if (typeof text !== "string" && typeof text !== "number") return undefined;
    return { kind, value: String(text), isSecret: this.settings.isSecret?.(key) ?? false };
  }

  read(key: string): unknown {
    return this.readable(key, this.settings.props[key]);
  }

  /** Reads a list or an object, which providers mostly get as JSON text. A single value becomes a list of one. */
  list(key: string): unknown[] {
    const value = this.read(key);
    const parsed = typeof value === "string" ? parseOrKeep(value) : value;
    return parsed === undefined ? [] : [parsed].flat();
  }

  /** A field of the last object in such a list. */
  lastField(key: string, field: string): unknown {
    const last = this.readable(key, this.list(key).at(-1));
    return isRecord(last) ? this.readable(key, last[field]) : undefined;
  }

  place(marks: readonly (Mark | undefined)[]): Place | typeof UNKNOWN {
    if (this.isUnknown) return UNKNOWN;
    const { isSet, encrypted } = this;
    return { marks: marks.filter((mark) => mark !== undefined), isSet, ...(encrypted && { encrypted }) };
  }

  private readable(key: string, value: unknown): unknown {
    if (!isGiven(value)) return undefined;
    this.isSet = true;
    if (value === UNKNOWN) this.isUnknown = true;
    if (value === ENCRYPTED) this.encrypted ??= key;
    return typeof value === "symbol" ? undefined : value;
  }
}

function parseOrKeep(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    // The provider refuses it with its own message.
    return undefined;
  }
}
