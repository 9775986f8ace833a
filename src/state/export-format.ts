import { streamingJson } from "../files/lazy-modules";
import { SECRET_SIGNATURE, SIGNATURE_KEY } from "../knowledge/signatures";
import { CouldNotTell } from "../model/could-not-tell";
import { ENCRYPTED } from "../model/place";
import type { Properties } from "../model/resource";
import { isRecord } from "../model/values";

const NEWEST_FORMAT = 4;

/** One entry of `deployment.resources`, with `ENCRYPTED` for each secret. */
export interface StoredResource {
  readonly urn: string;
  readonly type: string;
  readonly id?: string;
  readonly custom?: boolean;
  /** It was replaced, and waits to be deleted. */
  readonly delete?: boolean;
  /** It was only read, as by `X.get`. */
  readonly external?: boolean;
  readonly retainOnDelete?: boolean;
  readonly protect?: boolean;
  readonly parent?: string;
  /** The provider's URN, `::`, and its ID. */
  readonly provider?: string;
  readonly inputs: Properties;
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

  constructor(visit: (resource: StoredResource) => void) {
    this.parser.onValue = ({ value, stack }) => {
      if (stack.length === 1) this.checkVersion(value);
      else visit(storedResource(value));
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

function storedResource(entry: unknown): StoredResource {
  const isText = (value: unknown): boolean => typeof value === "string";
  if (!isRecord(entry) || ![entry.urn, entry.type, entry.provider ?? "", entry.parent ?? ""].every(isText)) {
    throw new CouldNotTell("the state holds a resource without a valid URN, type, parent or provider");
  }
  return { ...entry, inputs: properties(entry.inputs), outputs: properties(entry.outputs) } as StoredResource;
}

function properties(value: unknown): Properties {
  const marked = markSecrets(value);
  return isRecord(marked) ? marked : {};
}

/** In place. It hides a secret that state holds in plain text too. */
function markSecrets(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const entries = value as Record<string, unknown>;
  if (entries[SIGNATURE_KEY] === SECRET_SIGNATURE) return ENCRYPTED;
  for (const key of Object.keys(entries)) entries[key] = markSecrets(entries[key]);
  return value;
}
