import { parseArgs, type ParseArgsConfig } from "node:util";
import { suggest } from "../model/nearest";
import { quote } from "../model/text";
import { UsageError } from "./exit-code";

type OptionTable = NonNullable<ParseArgsConfig["options"]>;
type Parsed<T extends OptionTable> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>;

export function unknownName(kind: string, name: string, known: readonly string[]): UsageError {
  const hint = known.length > 0 ? ` ${suggest(name, known, `Use one of: ${known.join(", ")}.`)}` : "";
  return new UsageError(`There is no ${kind} ${quote(name)}.${hint}`);
}

/** Throws a UsageError for a command line that does not fit. */
export function parseArguments<T extends OptionTable>(args: string[], options: T, maxPositionals: number): Parsed<T> {
  // The lenient pass comes first because the strict one words its errors for programmers, and suggests nothing.
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(options, name)) {
      const known = Object.keys(options).map((option) => `--${option}`);
      throw unknownName("option", rawName, known);
    }
    const needsValue = options[name]?.type === "string";
    if (needsValue && (!value || (!inlineValue && /^-./.test(value))))
      throw new UsageError(`${rawName} needs a value.`);
    if (!needsValue && value !== undefined) throw new UsageError(`${rawName} takes no value.`);
  }
  const parsed = parseArgs({ args, options, allowPositionals: true });
  const extra = parsed.positionals[maxPositionals];
  if (extra !== undefined) throw new UsageError(`Did not expect the argument ${quote(extra)}.`);
  return parsed;
}
