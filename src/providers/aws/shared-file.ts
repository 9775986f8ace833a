import { isFile } from "../../files/folders";
import { LIMITS } from "../../files/limits";
import { readText } from "../../files/text";

/** By profile, its settings. */
export type Profiles = ReadonlyMap<string, ReadonlyMap<string, string>>;

const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/, "$2");

/**
 * Reads one of AWS's shared files as its Go SDK does, which takes more than INI: `key: value`, keys in any case, and
 * nested settings. A file that is not there has no profiles. Throws an InputError.
 */
export function readSharedFile(file: string, kind: "config" | "credentials"): Profiles {
  const sections = isFile(file) ? sectionsOf(readText(file, LIMITS.configBytes)) : new Map<string, never>();
  if (kind === "credentials") return sections;
  const named = [...sections].flatMap(([section, settings]) =>
    /^profile\s/.test(section) ? [[unquoted(section.slice("profile".length)), settings] as const] : [],
  );
  // `[profile default]` wins over `[default]`.
  return new Map([["default", sections.get("default") ?? new Map<string, string>()], ...named]);
}

function sectionsOf(text: string): Profiles {
  const sections = new Map<string, Map<string, string>>();
  let settings: Map<string, string> | undefined;
  let isNesting = false;
  for (const line of text.split("\n")) {
    const content = line.replace(/(?:^|[\s\]])[#;].*/, (comment) => (comment.startsWith("]") ? "]" : "")).trim();
    const separator = content.search(/[=:]/);
    if (content.startsWith("[") && content.endsWith("]")) {
      const name = unquoted(content.slice(1, -1));
      sections.set(name, (settings = sections.get(name) ?? new Map<string, string>()));
      isNesting = false;
    } else if (separator > 0 && !(isNesting && /^\s/.test(line))) {
      const value = unquoted(content.slice(separator + 1));
      settings?.set(content.slice(0, separator).trim().toLowerCase(), value);
      // The indented lines under `s3 =` are that service's settings.
      isNesting = value === "";
    }
  }
  return sections;
}
