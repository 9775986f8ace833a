import { createHash, createHmac } from "node:crypto";
import { stackFlag } from "./commands";
import type { Allowance } from "./finding";
import type { Mark } from "./place";
import { hasDefaultProviderUrn, nameInUrn, providerPackage, typesInUrn } from "./urn";

export const ALLOW_MOVE_KEY = "safe-providers:allowMove";

/** Text with no character that is special in `allowMove`, or to a shell inside double quotes. */
const PLAIN = /^\w[\w@+=:./ -]{0,199}$/;
const LONGEST_SUBJECT = 80;

export function isPlain(text: string): boolean {
  return PLAIN.test(text) && text === text.trim();
}

/** A move as an `allowMove` entry spells it. */
export function moveWords(from: string, to: string): string {
  return `${from} -> ${to}`;
}

/**
 * How an `allowMove` entry names a provider or a resource: `aws/default`, `aws/east` or `aws:s3:Bucket/logs`. A digest
 * is appended where the name alone is ambiguous, or is unsafe to paste into a shell.
 */
export function subjectOf(urn: string): string {
  const types = typesInUrn(urn).split("$");
  const type = types.at(-1) ?? "";
  const pulumiPackage = providerPackage({ type });
  const isDefault = pulumiPackage !== undefined && hasDefaultProviderUrn({ urn, type });
  const subject = `${pulumiPackage ?? type.replace(/\/[^:]*/, "")}/${isDefault ? "default" : nameInUrn(urn)}`;
  if (types.length === 1 && isPlain(subject)) return subject;
  const readable = subject.replace(/[^\w:./-]+/g, "-").slice(0, LONGEST_SUBJECT);
  return readable + digestOfText(`${typesInUrn(urn)}::${nameInUrn(urn)}`);
}

/** A short digest. With a secret `key`, nobody can recover a guessable text by trying candidates. */
export function digestOfText(text: string, key?: string): string {
  const hash = key === undefined ? createHash("sha256") : createHmac("sha256", key);
  return `#${hash.update(text).digest("hex").slice(0, 8)}`;
}

/** The entry among `entries` that allows a finding. Spaces do not count. */
export function entryAllowing(
  entries: readonly string[],
  { entry, alsoBy = [], wider }: Omit<Allowance, "lead">,
): string | undefined {
  const bare = (text: string): string => text.replaceAll(" ", "");
  const accepted = [entry, ...alsoBy, ...(wider === undefined ? [] : [wider])].map(bare);
  return entries.find((each) => accepted.includes(bare(each)));
}

/** Setting the key replaces its value, so the command repeats the entries that are there, if they are safe to paste. */
export function commandAllowing(present: readonly string[], added: readonly string[], stack?: string): string {
  const all = new Set([...present.filter((entry) => /^[\w#][\w@+=:./ #>-]*$/.test(entry)), ...added]);
  return `pulumi config set ${ALLOW_MOVE_KEY} "${[...all].join(", ")}"${stackFlag(stack)}`;
}

/** The entries of `allowMove`, however they were spaced or quoted, and also from a list. */
export function parseAllowedMoves(value: string): string[] {
  const list = value.trim().replace(/^\[\s*(?=")|(?<=")\s*\]$/g, "");
  return list
    .split(/[,\n]/)
    .map((entry) => entry.replace(/^[\s"'“”]+|[\s"'“”]+$/g, "").replace(/\s*(?:->|=>|→)\s*/, " -> "))
    .filter(Boolean);
}

/** How messages and `allowMove` name a place. A server, an identifier and a secret are never spelt out. */
export function labelOf({ kind, value, isSecret }: Mark): string {
  const isOpaque = kind === "server" || kind === "identifier";
  if (!isOpaque && !isSecret && isPlain(value)) return value;
  // A digest would give away a secret with few possible values, such as a region. A subscription's ID cannot be
  // guessed.
  if (isSecret && kind !== "server" && !/^[0-9a-f-]{36}$/.test(value)) return "[secret]";
  return digestOfText(value);
}
