import { createHash } from "node:crypto";
import type { Mark } from "./place";

export const ALLOW_MOVE_KEY = "safe-providers:allowMove";

/** Text that means nothing to a shell inside double quotes, and nothing to `allowMove`. */
const PLAIN = /^\w[\w@+=:./ -]{0,199}$/;

export function isPlain(text: string): boolean {
  return PLAIN.test(text) && text === text.trim();
}

/** A move in the words that allow it. */
export function moveWords(from: string, to: string): string {
  return `${from} -> ${to}`;
}

/** The entries of `allowMove`, however they were spaced or quoted, and also from a list. */
export function parseAllowedMoves(value: string): string[] {
  const list = value.trim().replace(/^\[\s*(?=")|(?<=")\s*\]$/g, "");
  return list
    .split(/[,\n]/)
    .map((entry) => entry.replace(/^[\s"'“”]+|[\s"'“”]+$/g, "").replace(/\s*(?:->|=>|→)\s*/, " -> "))
    .filter(Boolean);
}

/** What messages and `allowMove` call a place. A server, an identifier and a secret are never spelt out. */
export function labelOf({ kind, value, isSecret }: Mark): string {
  const isOpaque = kind === "server" || kind === "identifier";
  if (!isOpaque && !isSecret && isPlain(value)) return value;
  // A digest would give away a secret that is one of few, such as a region. A subscription's ID cannot be guessed.
  if (isSecret && kind !== "server" && !/^[0-9a-f-]{36}$/.test(value)) return "[secret]";
  return `#${createHash("sha256").update(value).digest("hex").slice(0, 8)}`;
}
