// Pulumi does not tell a pack which resources `--target` and `--exclude` leave alone, so they are read from its command line.
import { parseArgs } from "node:util";

const LIST = { type: "string", multiple: true } as const;
const OPTIONS = {
  target: { ...LIST, short: "t" },
  "target-replace": LIST,
  "target-dependents": { type: "boolean" },
  exclude: LIST,
  // So that the value of another flag is not taken for a target, as in `-stest`.
  stack: { ...LIST, short: "s" },
  config: { ...LIST, short: "c" },
  message: { ...LIST, short: "m" },
  cwd: { ...LIST, short: "C" },
  refresh: { type: "boolean", short: "r" },
} as const;

/** Tells whether a run with these arguments of `pulumi` may create, change or delete a resource. In doubt it may. */
export function scopeOf(args: readonly string[]): (urn: string) => boolean {
  const { values } = parseArgs({ args: [...args], options: OPTIONS, strict: false });
  const targets = patternsOf([values.target, values["target-replace"]].flat());
  const excluded = patternsOf([values.exclude].flat());
  if (targets.length > 0 && !values["target-dependents"]) return (urn) => targets.some((each) => each.test(urn));
  return (urn) => !excluded.some((each) => each.test(urn));
}

/** As in the engine, `**` matches any text, and `*` any without a colon. */
function patternsOf(values: readonly unknown[]): RegExp[] {
  return values
    .filter((value) => typeof value === "string")
    .filter((value) => value.startsWith("urn:") || value.includes("*"))
    .map((glob) =>
      glob.replace(/[\\^$.+?()[\]{}|]/g, "\\$&").replace(/\*\*?/g, (stars) => (stars === "*" ? "[^:]*" : ".*")),
    )
    .map((pattern) => new RegExp(`^${pattern}$`));
}
