import { textOf } from "../target";

/** `NaN` for a provider without a version, so that every comparison with it is false. */
export function majorOf(version: unknown): number {
  return parseInt(textOf(version) ?? "");
}
