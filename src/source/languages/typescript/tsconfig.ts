import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../../files/input-error";
import { getTsconfig } from "../../../files/lazy-modules";
import { cached } from "../../../model/collections";
import type { Workspace } from "../../language";
import { asObject, isPath, type Manifests, splitSpecifier } from "./manifests";

const MAX_BASES = 500;

/** What a tsconfig.json and those that it extends say of where files are. Every path is absolute. */
export interface CompilerPaths {
  /** Where `paths` and `baseUrl` lead a specifier. */
  readonly candidates: (specifier: string) => readonly string[];
  readonly outDir?: string;
  readonly rootDir?: string;
}

/**
 * Follows `extends` itself, and leaves only the patterns to get-tsconfig. That library's reader throws if a base is not
 * installed, accepts broken JSON without a word, and can read only the disk.
 */
export class Tsconfigs {
  readonly of = cached((folder: string): CompilerPaths => {
    const file = this.workspace
      .ancestors(folder)
      .flatMap((each) => [join(each, "tsconfig.json"), join(each, "jsconfig.json")])
      .find((each) => this.workspace.isFile(each));
    return file ? this.read(file) : { candidates: () => [] };
  });

  private readonly read = cached((file: string): CompilerPaths => {
    const chain = this.chainOf(file, new Set());
    const option = (key: string): { value?: unknown; from: string } =>
      chain
        .map((from) => ({ from, value: asObject(this.manifests.json(from).compilerOptions)[key] }))
        .find(({ value }) => value !== undefined) ?? { from: file };
    const [baseUrl, outDir, rootDir] = ["baseUrl", "outDir", "rootDir"]
      .map(option)
      .map(({ value, from }) => (typeof value === "string" ? resolve(dirname(from), value) : undefined));
    const { value: paths, from } = option("paths");
    this.noteFaults(file, chain, paths !== undefined);
    const aliases = this.matcher(paths, file, baseUrl ?? dirname(from));
    const candidates = (specifier: string): string[] => [
      ...(aliases?.(specifier) ?? []),
      ...(baseUrl ? [join(baseUrl, specifier)] : []),
    ];
    return { candidates, outDir, rootDir };
  });

  constructor(
    private readonly workspace: Workspace,
    private readonly manifests: Manifests,
  ) {}

  /** A tsconfig file and the files that it extends, highest precedence first. */
  private chainOf(file: string, seen: Set<string>): string[] {
    if (seen.has(file) || seen.size > MAX_BASES) return [];
    seen.add(file);
    const bases = [this.manifests.json(file).extends].flat().filter((base) => typeof base === "string");
    const found = bases.reverse().flatMap((base) => this.findBase(base, dirname(file)) ?? []);
    return [file, ...found.flatMap((base) => this.chainOf(base, seen))];
  }

  /**
   * A base from a registry cannot know the repository's folders, so only the repository's own packages are searched.
   */
  private findBase(base: string, folder: string): string | undefined {
    const [name, subpath] = splitSpecifier(base);
    const root = isPath(base) ? folder : this.manifests.localPackage(name, folder);
    const path = root && resolve(root, isPath(base) ? base : subpath || "tsconfig.json");
    if (path?.split(sep).includes("node_modules") && !this.workspace.isFolder(dirname(path))) return undefined;
    return path && (this.workspace.isFile(path) || path.endsWith(".json") ? path : `${path}.json`);
  }

  /**
   * Reports a broken or missing base against the tsconfig file that extends it, since imports are resolved by that
   * file.
   */
  private noteFaults(file: string, [, ...bases]: readonly string[], hasPaths: boolean): void {
    const { gaps } = this.workspace;
    for (const base of bases) {
      const fault = gaps.find((gap): gap is InputError => gap instanceof InputError && gap.file === base);
      const reason = fault?.reason ?? (hasPaths || this.workspace.isFile(base) ? undefined : "is not there");
      if (reason) gaps.push(new InputError(file, `its base ${relative(dirname(file), base)} ${reason}`));
    }
  }

  private matcher(patterns: unknown, file: string, base: string): ((specifier: string) => string[]) | null {
    const entries = Object.entries(asObject(patterns));
    if (entries.length === 0) return null;
    const absolute = (targets: unknown): string[] => [targets].flat().map((target) => resolve(base, String(target)));
    const paths = Object.fromEntries(entries.map(([pattern, targets]) => [pattern, absolute(targets)]));
    try {
      return getTsconfig().createPathsMatcher({ path: file, config: { compilerOptions: { paths } } });
    } catch {
      this.workspace.gaps.push(new InputError(file, "has a pattern in `paths` with more than one `*`"));
      return null;
    }
  }
}
