/* eslint-disable @typescript-eslint/no-require-imports -- checks are synchronous, and many runs never need semver */
import type { ProviderReference } from "../core/resource";

/** A provider's version, which is safe to print because it parsed. */
export function versionOf(provider: ProviderReference | undefined): string | undefined {
  const version = provider?.props.version;
  if (typeof version !== "string") return undefined;
  const valid = require("semver/functions/valid") as typeof import("semver/functions/valid");
  return valid(version) ?? undefined;
}

export function inRange(version: string, range: string): boolean {
  const satisfies = require("semver/functions/satisfies") as typeof import("semver/functions/satisfies");
  return satisfies(version, range);
}

export function isRange(text: string): boolean {
  const validRange = require("semver/ranges/valid") as typeof import("semver/ranges/valid");
  return validRange(text) !== null;
}
