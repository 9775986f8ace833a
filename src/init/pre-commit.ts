import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readDocument } from "../files/data";
import { EditableFile, type Splice } from "../files/editable-file";
import { mappingAt, type TextFile } from "../files/formats/document";
import { composeYaml, parseYaml } from "../files/formats/yaml";
import { InputError } from "../files/input-error";
import { yaml } from "../files/lazy-modules";
import { ROOT } from "../files/package-info";
import { told } from "../model/could-not-tell";
import { npmSpec, type Origin } from "./origin";

const HOOK_ID = "safe-providers";

/**
 * The bytes of a pre-commit config with our hook added, or `undefined` if it has the hook already. The result is read
 * back, so no layout can make it change another value. Throws an InputError.
 */
export function withHook(file: string, origin: Origin): Buffer | undefined {
  const original = EditableFile.read(file);
  const before = parseYaml(original.source()).value ?? {};
  const repos = listAt(before, "repos");
  if (repos.flatMap((repo) => listAt(repo, "hooks")).some((hook) => mappingAt(hook).id === HOOK_ID)) return undefined;

  const entry = entryFor(origin);
  const edited = original.with(spliceFor(original.source(), entry));
  const after = told(() => parseYaml(edited.source()).value);
  if (isDeepStrictEqual(after, { ...before, repos: [...repos, entry] })) return edited.bytes();
  throw new InputError(file, "has no plain list under `repos` that a hook can be added to");
}

function listAt(value: unknown, key: string): unknown[] {
  const list = mappingAt(value)[key];
  return Array.isArray(list) ? list : [];
}

function entryFor(origin: Origin): object {
  if ("url" in origin) return { repo: origin.url, rev: origin.ref, hooks: [{ id: HOOK_ID }] };
  const [hook] = readDocument(join(ROOT, ".pre-commit-hooks.yaml")).value as object[];
  const entry = `npx --yes --package ${npmSpec(origin)} -- safe-providers check`;
  return { repo: "local", hooks: [{ ...hook, entry, language: "system" }] };
}

/** Where and how one more entry goes at the end of `repos`, in the style of that list. */
function spliceFor(source: TextFile, entry: object): Splice {
  const { isMap, isScalar, isSeq, stringify } = yaml();
  const { text } = source;
  // pre-commit reads YAML 1.1, where more kinds of text need quotes.
  const block = (indent: number): string =>
    stringify([entry], { version: "1.1", lineWidth: 0 }).replace(/^(?=.)/gm, " ".repeat(indent));
  const linesAfter = (offset: number, lines: string): Splice => {
    const end = text.indexOf("\n", offset - 1);
    return end >= 0 ? { at: end + 1, insert: lines } : { at: text.length, insert: (text ? "\n" : "") + lines };
  };

  const root = composeYaml(source)?.contents;
  const pair = isMap(root) ? root.items.find(({ key }) => isScalar(key) && key.value === "repos") : undefined;
  if (!pair) return linesAfter(text.length, `repos:\n${block(2)}`);
  const list = pair.value;
  if (!isSeq(list)) return linesAfter(pair.key.range[1], block(2));
  const [start, end] = list.range;
  const last = list.items.at(-1);
  if (!list.flow) return linesAfter(last?.range[1] ?? end, block(source.at(start).column - 1));
  return { at: last?.range[1] ?? start + 1, insert: (last ? ", " : "") + JSON.stringify(entry) };
}
