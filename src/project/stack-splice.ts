import type { ParsedNode, YAMLMap } from "yaml";
import type { Splice } from "../files/editable-file";
import type { TextFile } from "../files/formats/document";
import { composeYaml } from "../files/formats/yaml";
import { yaml } from "../files/lazy-modules";
import { configLines, type PinValue } from "../model/survey";

type Values = ReadonlyMap<string, PinValue>;

/** Where and how more keys go under `config`, in the style of what is around them. JSON is YAML in flow style. */
export function spliceFor(source: TextFile, values: Values): Splice {
  const { text } = source;
  const root = composeYaml(source)?.contents;
  if (!yaml().isMap(root)) return intoEmptyFile(source, values);
  const pair = root.items.find(({ key }) => yaml().isScalar(key) && key.value === "config");
  const config = pair?.value;
  const entries = flowEntries(values);
  if (yaml().isMap(config) && config.flow) return intoFlow(text, config, entries);
  if (root.flow) {
    const mapping = `{ ${entries.join(", ")} }`;
    return config ? replace(config, mapping) : intoFlow(text, root, [`"config": ${mapping}`]);
  }

  const margin = indentAt(text, root.range[0]);
  const indent = yaml().isMap(config) ? indentAt(text, config.range[0]) : (/^ +(?=[^\s#-])/m.exec(text)?.[0] ?? "");
  const inner = indent.length > margin.length ? indent : `${margin}  `;
  // Each line goes in before a line ending, so a file without a final newline stays that way.
  const lines = configLines(values).map((line) => `\n${inner}${line}`);
  if (!pair) return { at: endOfLine(text, root.range[1] - 1), insert: `\n${margin}config:${lines.join("")}` };

  const afterColon = text.indexOf(":", pair.key.range[1]) + 1;
  const lineEnd = endOfLine(text, afterColon);
  // What was an alias becomes a mapping that merges it in.
  if (yaml().isAlias(config)) return { at: afterColon, insert: `${lines.join("")}\n${inner}<<:` };
  if (!yaml().isScalar(config) || config.source === "") return { at: lineEnd, insert: lines.join("") };
  return { at: afterColon, remove: config.range[1] - afterColon, insert: lines.join("") };
}

/** For a file that is empty or has only comments. */
function intoEmptyFile({ file, text }: TextFile, values: Values): Splice {
  const lines = file.endsWith(".json")
    ? JSON.stringify({ config: Object.fromEntries(values) }, null, 4)
    : ["config:", ...configLines(values)].join("\n  ");
  return { at: text.length, insert: text === "" || text.endsWith("\n") ? `${lines}\n` : `\n${lines}` };
}

/** Inserts before the first entry, so that no existing comma has to change. */
function intoFlow(text: string, { range, items }: YAMLMap.Parsed, entries: readonly string[]): Splice {
  const at = range[0] + 1;
  if (items.length === 0) return { at, insert: entries.join(", ") };
  const gap = /^\s*/.exec(text.slice(at))?.[0] ?? "";
  const before = gap.slice(Math.max(gap.lastIndexOf("\n"), 0));
  return { at, insert: entries.map((entry) => `${before}${entry},`).join("") };
}

function replace({ range: [at, end] }: ParsedNode, insert: string): Splice {
  return { at, remove: end - at, insert };
}

function flowEntries(values: Values): string[] {
  return [...values].map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
}

function indentAt(text: string, offset: number): string {
  return /^ */.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function endOfLine(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}
