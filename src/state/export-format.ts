import { streamingJson } from "../files/lazy-modules";
import { LIMITS } from "../files/limits";
import { SECRET_SIGNATURE, SIGNATURE_KEY } from "../knowledge/signatures";
import { CouldNotTell } from "../model/could-not-tell";
import { ENCRYPTED } from "../model/place";
import { type Properties, UNKNOWN } from "../model/resource";
import { holds, isRecord } from "../model/values";

const NEWEST_FORMAT = 4;

/** One entry of `deployment.resources`, with `ENCRYPTED` for each secret. */
export interface StoredResource {
  readonly urn: string;
  readonly type: string;
  readonly id?: string;
  readonly custom?: boolean;
  /** It was replaced, and waits to be deleted. */
  readonly delete?: boolean;
  /** It was deleted to be replaced, and its successor was not created. */
  readonly pendingReplacement?: boolean;
  /** It was only read, as by `X.get`. */
  readonly external?: boolean;
  readonly retainOnDelete?: boolean;
  readonly protect?: boolean;
  readonly parent?: string;
  /** The provider's URN, `::`, and its ID. */
  readonly provider?: string;
  readonly inputs: Properties;
  /** The inputs with their secrets in clear. Only an export with `--show-secrets` has them, and only where there are any. */
  readonly decryptedInputs?: Properties;
  readonly outputs: Properties;
  readonly propertyDependencies?: Readonly<Record<string, readonly string[] | null>>;
  readonly created?: string;
  readonly modified?: string;
}

/** Parses the output of `pulumi stack export` as it comes, one resource at a time. Both methods throw a CouldNotTell. */
export class ExportParser {
  private version?: unknown;
  private readonly parser = new (streamingJson().JSONParser)({
    paths: ["$.version", "$.deployment.resources.*"],
    keepStack: false,
    stringBufferSize: 64 * 1024,
  });

  constructor(visit: (resource: StoredResource) => void, showsSecrets = false) {
    this.parser.onValue = ({ value, stack }) => {
      if (stack.length === 1) this.checkVersion(value);
      else visit(storedResource(value, showsSecrets));
    };
    this.parser.onError = (error) => {
      // The parser's own message quotes the state.
      throw /^(?:Tokenizer|TokenParser)Error$/.test(error.constructor.name) ? notJson() : error;
    };
  }

  write(chunk: Uint8Array): void {
    this.parser.write(chunk);
  }

  end(): void {
    if (!this.parser.isEnded) throw new CouldNotTell("the export was cut off before its end");
    if (this.version === undefined) throw new CouldNotTell("the export has no format version");
  }

  private checkVersion(version: unknown): void {
    if (typeof version !== "number") throw new CouldNotTell("the export has no format version");
    this.version = version;
    if (version <= NEWEST_FORMAT) return;
    const formats = `the state has format version ${version}, and this release reads up to ${NEWEST_FORMAT}`;
    throw new CouldNotTell(`${formats}. Upgrade pulumi-safe-providers`);
  }
}

function notJson(): CouldNotTell {
  return new CouldNotTell("the export is not valid JSON");
}

function storedResource(entry: unknown, showsSecrets: boolean): StoredResource {
  const isText = (value: unknown): boolean => typeof value === "string";
  if (!isRecord(entry) || ![entry.urn, entry.type, entry.provider ?? "", entry.parent ?? ""].every(isText)) {
    throw new CouldNotTell("the state holds a resource without a valid URN, type, parent or provider");
  }
  const decrypted = showsSecrets ? decrypt(entry.inputs) : undefined;
  const inputs = properties(entry.inputs);
  const decryptedInputs = isRecord(decrypted) && holds(inputs, ENCRYPTED) ? decrypted : undefined;
  return { ...entry, inputs, decryptedInputs, outputs: properties(entry.outputs) } as StoredResource;
}

/** A copy in which each secret is its value. `plaintext` holds that as JSON, which may have secrets in it too. */
function decrypt(value: unknown, depth = 0): unknown {
  if (depth > LIMITS.dataNesting) return UNKNOWN;
  if (Array.isArray(value)) return value.map((item) => decrypt(item, depth + 1));
  if (!isRecord(value)) return value;
  if (value[SIGNATURE_KEY] !== SECRET_SIGNATURE) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, decrypt(item, depth + 1)]));
  }
  try {
    return typeof value.plaintext === "string" ? decrypt(JSON.parse(value.plaintext), depth + 1) : ENCRYPTED;
  } catch {
    // The parser's own message quotes the secret.
    throw notJson();
  }
}

function properties(value: unknown): Properties {
  const marked = markSecrets(value);
  return isRecord(marked) ? marked : {};
}

/**
 * Replaces each secret with ENCRYPTED, in place, even a secret that state holds in plain text. A value that is nested
 * too deep becomes UNKNOWN, so that no reader of state can run out of stack.
 */
function markSecrets(value: unknown, depth = 0): unknown {
  if (depth > LIMITS.dataNesting) return UNKNOWN;
  if (typeof value !== "object" || value === null) return value;
  const entries = value as Record<string, unknown>;
  if (entries[SIGNATURE_KEY] === SECRET_SIGNATURE) return ENCRYPTED;
  for (const key of Object.keys(entries)) entries[key] = markSecrets(entries[key], depth + 1);
  return value;
}
