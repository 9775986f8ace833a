import { dirname, resolve } from "node:path";
import { isFile } from "../files/folders";
import { TextFile } from "../files/formats/document";
import { LIMITS } from "../files/limits";
import { tree } from "../files/tree";
import { fromPep440 } from "../knowledge/version-numbers";
import { pythonRange } from "../knowledge/version-ranges";
import { orGap } from "../model/could-not-tell";
import type { Location } from "../model/location";
import { type Pin, pinAt, type Search } from "./pin";

const INCLUDE = /^(?:-[rc]\s*|--(?:requirement|constraint)[\s=]+)["']?([^"']+)/;
/** An option, a path, a URL, a variable, or a name followed by something that may follow one. */
const WELL_FORMED = /^(?:[-./\\~$]|[\w.+-]+(?:[:/\\]|\s*(?:$|[[(;@<>]|[=!~]=|--)))/;

/** The pins in a requirements file and in those that it includes. */
export function requirementsPins(first: string, search: Search): Pin[] {
  const pins: Pin[] = [];
  const seen = new Set<string>();
  const queue = [first];
  for (const file of queue) {
    orGap(search.gaps, () => {
      const source = TextFile.read(file, LIMITS.configBytes);
      const real = tree().realPath(file);
      if (seen.has(real)) return;
      seen.add(real);
      for (const [line, offset] of logicalLines(source)) {
        if (!WELL_FORMED.test(line)) throw source.error("is not a requirement that pip can read", offset);
        const included = INCLUDE.exec(line)?.[1]?.trim();
        // An included file may be a URL, or be written by a build step.
        if (included && isFile(resolve(dirname(file), included))) queue.push(resolve(dirname(file), included));
        const isUrl = /^[\w.+-]+[:/\\]/.test(line);
        if (!isUrl) pins.push(...requirementPin(line.replace(/\s--.*/, ""), (name) => source.find(name, offset)));
      }
    });
  }
  return pins;
}

/** What a PEP 508 requirement allows. */
export function requirementPin(requirement: string, locate: (name: string) => Location): Pin[] {
  const [, name, specifiers = ""] = /^\s*(\w[\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?([^;)]*)/.exec(requirement) ?? [];
  return name === undefined ? [] : specifierPin(name, specifiers, () => locate(name));
}

/** To Poetry, a bare version is exact. */
export function specifierPin(name: string, specifiers: string, locate: () => Location): Pin[] {
  const exact = /(?:^|,)\s*={1,3}\s*([^\s,]+)/.exec(specifiers)?.[1] ?? specifiers;
  return pinAt(name, specifiers.includes("|") ? undefined : fromPep440(exact), locate, pythonRange(specifiers));
}

/** Lines as pip sees them: joined at a backslash, without comments, and not empty. */
function* logicalLines(source: TextFile): Generator<[line: string, offset: number]> {
  let joined = "";
  let start = 0;
  for (const [physical, offset] of source.lines()) {
    if (joined === "") start = offset;
    const line = physical.replace(/(?:^|\s)#.*/, "").trimEnd();
    joined += line.replace(/\\$/, "");
    if (line.endsWith("\\")) continue;
    if (joined.trim() !== "") yield [joined.trim(), start];
    joined = "";
  }
  if (joined.trim() !== "") yield [joined.trim(), start];
}
