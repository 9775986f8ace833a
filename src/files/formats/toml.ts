import type { TomlError } from "smol-toml";
import { InputError } from "../input-error";
import { toml } from "../lazy-modules";
import { LIMITS } from "../limits";
import { hasTooMany, isTooDeep, type TextFile, TOO_DEEP, TOO_MANY_ITEMS } from "./document";

export function parseToml(source: TextFile): unknown {
  // Each dot in a key makes a table.
  if (hasTooMany(source.text, ".")) throw new InputError(source.file, TOO_MANY_ITEMS);
  let value: unknown;
  try {
    value = toml().parse(source.text, { maxDepth: LIMITS.dataNesting, integersAsBigInt: "asNeeded" });
  } catch (error) {
    const { message, line } = error as TomlError;
    // Only the message's first line is kept, since the others quote the file.
    const cause = message.replace(/^Invalid TOML document: |\n.*/gs, "");
    throw cause.includes("nested")
      ? new InputError(source.file, TOO_DEEP, line)
      : source.syntaxError("TOML", cause, line);
  }
  if (isTooDeep(value)) throw new InputError(source.file, TOO_DEEP);
  return value;
}
