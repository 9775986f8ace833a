/* eslint-disable @typescript-eslint/no-require-imports -- checks are synchronous, and many runs never need semver */
import { cached } from "../../src/model/collections";
import type { PinnedVersion } from "../../src/model/project";
import type { ProviderReference } from "../../src/model/resource";

// Cached, since all the resources of a stack have the same few versions.
const validVersion = cached((text: string) => {
  const valid = require("semver/functions/valid") as typeof import("semver/functions/valid");
  return valid(text) ?? undefined;
});

const rangeTest = cached((range: string) => {
  const satisfies = require("semver/functions/satisfies") as typeof import("semver/functions/satisfies");
  return cached((version: string) => satisfies(version, range));
});

/** A provider's version, which is safe to print because it parsed. */
export function versionOf(provider: Pick<ProviderReference, "props"> | undefined): string | undefined {
  const version = provider?.props.version;
  return typeof version === "string" ? validVersion(version) : undefined;
}

export function inRange(version: string, range: string): boolean {
  return rangeTest(range)(version);
}

/** Whether `range` admits a release, and none outside `within`. */
export function admitsOnly(range: string, within: string): boolean {
  const admitted = samplesOf(range, within);
  return admitted.length > 0 && admitted.every((release) => inRange(release, within));
}

export function admitsSome(range: string, of: string): boolean {
  return samplesOf(range, of).some((release) => inRange(release, of));
}

/**
 * The releases in `range` that are at a bound of either range, or just past one. These are enough to compare the two.
 * semver's own `subset` counts prereleases, and so denies that ^0.0.16 is only 0.0.16.
 */
function samplesOf(range: string, other: string): string[] {
  const bounds = [...`0 ${range} ${other}`.matchAll(/(\d+)(?:\.(\d+))?(?:\.(\d+))?/g)];
  return bounds
    .flatMap(([, major, minor = 0, patch = 0]) => [
      `${major}.${minor}.${patch}`,
      `${major}.${minor}.${Number(patch) + 1}`,
      `${major}.${Number(minor) + 1}.0`,
      `${Number(major) + 1}.0.0`,
    ])
    .filter((release) => inRange(release, range));
}

/** Whether every version that the files allow is within a range. */
export function isSurelyIn({ kind, version }: PinnedVersion, range: string): boolean {
  return kind === "exact" ? inRange(version, range) : kind === "range" && admitsOnly(version, range);
}

export function isRange(text: string): boolean {
  const validRange = require("semver/ranges/valid") as typeof import("semver/ranges/valid");
  return validRange(text) !== null;
}
