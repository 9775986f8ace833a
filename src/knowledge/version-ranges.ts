import { fromBracketed, fromPep440 } from "./version-numbers";

// Converts each ecosystem's ranges to npm's syntax, which advisories use. An unrecognised range gives `undefined`.

const LONGEST = 200;

/** A range from package.json. A tag, a path or a URL gives `undefined`. */
export function npmRange(text: string): string | undefined {
  const isRange = text.length <= LONGEST && /^[\s^~<>=|*xv.\d-]*$/i.test(text.replace(/(?<=\d)[-+][\w.-]+/g, ""));
  return isRange ? text.trim().replace(/\s+/g, " ") || "*" : undefined;
}

/** PEP 440's specifiers, and what Poetry adds to them: `^`, `~`, `||`, a bare version and spaces for commas. */
export function pythonRange(text: string): string | undefined {
  if (text.length > LONGEST) return undefined;
  const alternatives: string[] = [];
  for (const alternative of text.split(/\|\|?/)) {
    let all = [""];
    for (const clause of alternative.replace(/([<>=!~^])\s+/g, "$1").match(/[^\s,]+/g) ?? ["*"]) {
      const either = pythonClause(clause);
      // Each `!=` doubles the number of alternatives.
      if (!either || all.length > 32) return undefined;
      all = all.flatMap((before) => either.map((each) => `${before} ${each}`.trim()));
    }
    alternatives.push(...all);
  }
  return alternatives.join(" || ");
}

/** The ranges that one specifier admits. */
function pythonClause(clause: string): string[] | undefined {
  const [, operator = "", written = ""] = /^(===?|[!~<>]=|[<>^~])?v?(.*)$/.exec(clause) ?? [];
  if (written === "*") return ["*"];
  const prefix = /^(\d+(?:\.\d+){0,2})\.\*$/.exec(written)?.[1];
  // To npm, 6.8 is 6.8.*.
  const version = prefix ?? fromPep440(written);
  if (version === undefined) return undefined;
  const numbers = /^[\d.]*\d/.exec(written)?.[0].split(".").slice(0, 4) ?? [];
  if (operator === "!=") return [`<${version}`, `>${version}`];
  if (operator === "~=") return [`>=${version} <=${numbers.slice(0, -1).join(".") || version}`];
  if (operator === "^" || operator === "~") return [operator + (numbers.length < 3 ? numbers.join(".") : version)];
  return [operator.replace(/^=+$/, "") + version];
}

/** Maven's, Gradle's and NuGet's intervals, such as `[6.5,6.9)`, and floating versions, such as `6.8.*` and `6.8.+`. */
export function intervalRange(text: string | undefined): string | undefined {
  if (text === undefined || text.length > LONGEST) return undefined;
  const bare = text.replace(/\s/g, "");
  if (/^(?:\d+\.){0,2}[*+]$/.test(bare)) return bare.replace("+", "*");
  const intervals = bare.split(/(?<=[[\])]),/).reduce<string[]>(
    // The comma in `[,6.9)` does not separate two intervals.
    (found, part) => (found.at(-1)?.length === 1 ? [...found.slice(0, -1), `(,${part}`] : [...found, part]),
    [],
  );
  const ranges = intervals.map(intervalOf);
  return ranges.includes(undefined) ? undefined : ranges.join(" || ");
}

function intervalOf(interval: string): string | undefined {
  const [, open, low, high, close] = /^([[\](])([^,]*),([^,]*)([[\])])$/.exec(interval) ?? [];
  if (open === undefined) return interval.startsWith("[") ? fromBracketed(interval) : undefined;
  const [from, to] = [fromBracketed(low), fromBracketed(high)];
  if ((low && !from) || (high && !to)) return undefined;
  const bounds = [from && (open === "[" ? ">=" : ">") + from, to && (close === "]" ? "<=" : "<") + to];
  return bounds.filter(Boolean).join(" ") || "*";
}
