// Pulumi does not tell a pack which resources `--target` and `--exclude` leave alone, so they are read from its command line.
import { PulumiArguments } from "../launch/arguments";

/**
 * Tells whether a run with these arguments of `pulumi` may create, change or delete a resource. If unsure, it says yes.
 */
export function scopeOf(args: readonly string[]): (urn: string) => boolean {
  const parsed = new PulumiArguments(args);
  const targets = patternsOf([...parsed.values("target"), ...parsed.values("target-replace")]);
  const excluded = patternsOf(parsed.values("exclude"));
  if (targets.length > 0 && !parsed.has("target-dependents")) return (urn) => targets.some((each) => each.test(urn));
  return (urn) => !excluded.some((each) => each.test(urn));
}

/** As in the engine, `**` matches any text, and `*` any without a colon. */
function patternsOf(values: readonly string[]): RegExp[] {
  return values
    .filter((value) => value.startsWith("urn:") || value.includes("*"))
    .map((glob) =>
      glob.replace(/[\\^$.+?()[\]{}|]/g, "\\$&").replace(/\*\*?/g, (stars) => (stars === "*" ? "[^:]*" : ".*")),
    )
    .map((pattern) => new RegExp(`^${pattern}$`));
}
