import { findUpwards } from "../files/folders";
import { TextFile } from "../files/formats/document";
import { LIMITS } from "../files/limits";
import { exactSemver } from "../knowledge/version-numbers";
import { orGap } from "../model/could-not-tell";
import { cachedByFile, type Pin, pinAt, type Search } from "./pin";

interface Module {
  readonly path: string;
  readonly version?: string;
  readonly source: TextFile;
  readonly offset: number;
}

interface GoMod {
  readonly requires: Module[];
  /** By `path` or `path@version`. */
  readonly replacements: Map<string, Module>;
}

/** A pseudo-version names a commit. Its number is derived from the previous tag, if any, and is not a release. */
const PSEUDO_VERSION = /[-.]\d{14}-[0-9a-f]{12}(?:\+incompatible)?$/;

const readGoMod = cachedByFile((file) => parseGoMod(TextFile.read(file, LIMITS.configBytes)));

/** What the nearest go.mod requires, after its replacements and those of its workspace. */
export function goPins(search: Search): Pin[] {
  const [workspace, own] = ["go.work", "go.mod"].map((name) => {
    const file = findUpwards(search.dir, name);
    return file === undefined ? undefined : orGap(search.gaps, () => readGoMod(file));
  });
  return (own?.requires ?? []).flatMap((required) => {
    const replacement = (mod: GoMod | undefined): Module | undefined =>
      mod?.replacements.get(`${required.path}@${required.version}`) ?? mod?.replacements.get(required.path);
    const { path, version = "", source, offset } = replacement(workspace) ?? replacement(own) ?? required;
    if (!search.wanted(path) || PSEUDO_VERSION.test(version)) return [];
    return pinAt(path, exactSemver(version), () => source.find(version, offset));
  });
}

function parseGoMod(source: TextFile): GoMod {
  const mod: GoMod = { requires: [], replacements: new Map() };
  const invalid = (cause: string, offset: number): Error => source.error(`is not valid: ${cause}`, offset);
  for (const { verb, words, offset } of directives(source)) {
    if (verb === "require") {
      const [path, version] = words;
      if (!path || words.length !== 2) throw invalid("`require` takes a module and a version", offset);
      mod.requires.push({ path, version, source, offset });
    } else if (verb === "replace") {
      const arrow = words.indexOf("=>");
      const [path, version] = words.slice(arrow + 1);
      if (arrow < 1 || !path) throw invalid("`replace` takes a module, `=>` and its replacement", offset);
      const target = { path, version, source, offset: source.text.indexOf("=>", offset) };
      mod.replacements.set(words.slice(0, arrow).join("@"), target);
    } else if (!/^[a-z]+$/.test(verb)) {
      throw invalid("expected a directive", offset);
    }
  }
  return mod;
}

/** Each directive, with those in a block given the block's verb. */
function* directives(source: TextFile): Generator<{ verb: string; words: string[]; offset: number }> {
  let block: { verb: string; offset: number } | undefined;
  for (const [line, offset] of source.lines()) {
    const tokens = line.replace(/\/\/.*/, "").match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? [];
    const [first, ...rest] = tokens.map((token) => token.replace(/^["`]|["`]$/g, ""));
    if (first === undefined) continue;
    if (block && first === ")") block = undefined;
    else if (block) yield { verb: block.verb, words: [first, ...rest], offset };
    else if (rest[0] !== "(") yield { verb: first, words: rest, offset };
    else if (rest[1] !== ")") block = { verb: first, offset };
  }
  if (block) throw source.error("is not valid: a block has no closing parenthesis", block.offset);
}
