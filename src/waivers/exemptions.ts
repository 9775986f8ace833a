import { posix } from "node:path";
import type picomatch from "picomatch";
import type { Exemption } from "../model/waiver";

/** What an exemption is matched against. `file` is relative to the project's folder, with forward slashes. */
export interface ExemptionTarget {
  readonly urn?: string;
  readonly project?: string;
  readonly file?: string;
}

export function hasExpired({ expires }: Exemption, today: string): boolean {
  return expires !== undefined && expires < today;
}

export function covers(exemption: Exemption, target: ExemptionTarget): boolean {
  if (exemption.urn !== undefined) return target.urn !== undefined && matchesWildcard(exemption.urn, target.urn);
  // A library has no project, so only "*" covers it.
  if (!matchesWildcard(exemption.project, target.project ?? "")) return false;
  return exemption.file === undefined || (target.file !== undefined && matchesFile(exemption.file, target.file));
}

/** Only `*` is special, because URNs hold `$`, `[`, `(`, `?` and `.` as plain text. */
function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

function matchesFile(pattern: string, file: string): boolean {
  const path = posix.normalize(pattern.replaceAll("\\", "/")).replace(/\/$/, "");
  if (path === ".") return !file.startsWith("../");
  if (file === path || file.startsWith(`${path}/`)) return true;
  if (!/[*?{[]/.test(path)) return false;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded lazily, since few runs have a glob
  const { isMatch } = require("picomatch") as typeof picomatch;
  return isMatch(file, path, { dot: true, nonegate: true, noextglob: true });
}
