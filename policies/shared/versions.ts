/* eslint-disable @typescript-eslint/no-require-imports -- checks are synchronous, and many runs never need semver */
import { cached } from "../../src/model/collections";
import type { ProviderReference } from "../../src/model/resource";

// Every resource of a stack asks about the same few versions.
const validVersion = cached((text: string) => {
  const valid = require("semver/functions/valid") as typeof import("semver/functions/valid");
  return valid(text) ?? undefined;
});

const rangeTest = cached((range: string) => {
  const satisfies = require("semver/functions/satisfies") as typeof import("semver/functions/satisfies");
  return cached((version: string) => satisfies(version, range));
});

/** A provider's version, which is safe to print because it parsed. */
export function versionOf(provider: ProviderReference | undefined): string | undefined {
  const version = provider?.props.version;
  return typeof version === "string" ? validVersion(version) : undefined;
}

export function inRange(version: string, range: string): boolean {
  return rangeTest(range)(version);
}

export function isRange(text: string): boolean {
  const validRange = require("semver/ranges/valid") as typeof import("semver/ranges/valid");
  return validRange(text) !== null;
}
