import { shortenStringifiedOutput } from "../../knowledge/stringified-outputs";
import type { AffectedResource, Cause, Explanation } from "../../model/explanation";
import { count, printable, quote } from "../../model/text";
import { nameInUrn } from "../../model/urn";

const LONGEST_LINE = 1000;
const LONGEST_CELL = 100;

export const SEE_JSON = "--format json lists them all.";

export function nothingFound({ causes, errors }: Explanation): string[] {
  return causes.length + errors.length === 0 ? ["This preview replaces and deletes no resource."] : [];
}

/**
 * The lines under a cause's headline: a table of at most `most` resources, then the advice. Each line is safe to print.
 */
export function bodyOf({ resources, advice }: Cause, most: number): string[] {
  const shown = resources.length > most ? resources.slice(0, most - 1) : resources;
  const hasMixedOps = resources.some(({ op }) => op !== resources[0]?.op);
  const rows = shown.map((resource) => {
    const remarks = remarksOn(resource, hasMixedOps);
    if (resource.alias && !advice.some((line) => line.includes(resource.alias as string))) remarks.push(resource.alias);
    return [`${cut(resource.type, LONGEST_CELL)} ${nameOf(resource.urn)}`, placeOf(resource), remarks.join(", ")].map(
      printable,
    );
  });
  const widths = [0, 1].map((column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const aligned = (row: readonly string[]): string =>
    row
      .flatMap((cell, column) => (widths[column] === 0 ? [] : cell.padEnd(widths[column] ?? 0)))
      .join("  ")
      .trimEnd();
  return [...rows.map(aligned), ...restOf(resources.slice(shown.length)), ...advice].map(line);
}

/** Cuts a line to `LONGEST_LINE`, and makes it safe to print. */
export function line(text: string): string {
  return printable(cut(text, LONGEST_LINE));
}

/** A line that sums up the causes that a format has no room for. */
export function omitted(causes: readonly Cause[]): string[] {
  const resources = causes.flatMap((cause) => cause.resources);
  if (causes.length === 0) return [];
  return [
    `And ${count(causes.length, "more cause")}, of ${count(resources.length, "resource")}${withData(resources)}. ${SEE_JSON}`,
  ];
}

function restOf(resources: readonly AffectedResource[]): string[] {
  return resources.length > 0 ? [`and ${resources.length} more${withData(resources)}. ${SEE_JSON}`] : [];
}

function withData(resources: readonly AffectedResource[]): string {
  const holding = resources.filter(({ holdsData }) => holdsData).length;
  return holding > 0 ? `, of which ${count(holding, "holds data", "hold data")}` : "";
}

function remarksOn(resource: AffectedResource, showsOp: boolean): string[] {
  return [
    showsOp && `${resource.op}d`,
    resource.holdsData && "holds data",
    resource.through !== undefined && `follows ${nameOf(resource.through)}`,
    resource.isProtected && "protected",
    resource.isRetained && "the old one stays in the cloud",
    resource.isAllowed && "allowed by allowMove",
  ].filter((remark) => remark !== false);
}

function placeOf({ file, line, isOldPosition }: AffectedResource): string {
  return file === undefined ? "" : `${isOldPosition ? "was at " : ""}${cut(file, LONGEST_CELL)}:${line}`;
}

function nameOf(urn: string): string {
  return quote(shortenStringifiedOutput(nameInUrn(urn)));
}

function cut(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
