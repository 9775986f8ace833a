import { resolve } from "node:path";
import { unescape } from "node:querystring";
import { constructs } from "../../policies/shared/constructions";
import { displayPath } from "../files/paths";
import { addTo, cachedWeakly, onlyOf } from "../model/collections";
import type { Location } from "../model/location";
import type { Construction, SourceFacts } from "../model/source";
import { nameInUrn } from "../model/urn";
import type { Evidence } from "./causes/reason";
import type { Step } from "./plan/step";

/**
 * The source position that the engine recorded for a resource. For a deleted resource, it dates from an earlier update.
 */
export function recordedPosition({ details }: Step, { project }: Evidence): Location | undefined {
  const [, path, line, column = 0] = /^project:\/\/\/(.+)#(\d+)(?:,(\d+))?$/.exec(details?.position ?? "") ?? [];
  if (path === undefined) return undefined;
  return { file: resolve(project?.dir ?? "", unescape(path)), line: Number(line), column: Number(column) };
}

/** The one place in the source that makes a resource of this type and name, or that the engine points to. */
export function constructionOf(step: Step, evidence: Evidence): Construction | undefined {
  const named = namesakesOf(step, evidence);
  if (named.length === 1) return named[0];
  const position = recordedPosition(step, evidence);
  const isThere = ({ location }: Construction): boolean =>
    location.file === position?.file && location.line === position.line;
  return onlyOf([...named, ...withComputedName(step, evidence)].filter(isThere));
}

export function namesakesOf(step: Step, { source }: Evidence): Construction[] {
  return (
    (source &&
      byName(source)
        .get(nameInUrn(step.urn))
        ?.filter((made) => canMake(made, step))) ??
    []
  );
}

export function withComputedName(step: Step, { source }: Evidence): Construction[] {
  return (
    (source &&
      byName(source)
        .get(undefined)
        ?.filter((made) => canMake(made, step))) ??
    []
  );
}

export function placeOf({ file, line }: Location): string {
  return `${displayPath(file)}:${line}`;
}

/**
 * Whether a construction can make a step's resource. The program's own classes do not show their type, so they match
 * any component.
 */
function canMake(made: Construction, { type, isCustom }: Step): boolean {
  return constructs(made, type) || (made.kind === "component" && !isCustom);
}

const byName = cachedWeakly(({ constructions }: SourceFacts) => {
  const index = new Map<string | undefined, Construction[]>();
  for (const made of constructions) if (made.reachable) addTo(index, made.name, made);
  return index;
});
