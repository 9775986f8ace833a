import { dirname, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../../../files/input-error";
import { getTsconfig } from "../../../files/lazy-modules";
import { cached, closure } from "../../../model/collections";
import type { Workspace } from "../../language";
import { asObject, type Manifests } from "./manifests";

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
    const chain = closure(file, (each) => this.basesOf(each));
    const option = (key: string): { value?: unknown; from: string } =>
      chain
        .map((from) => ({ from, value: asObject(this.manifests.json(from).compilerOptions)[key] }))
        .find(({ value }) => value !== undefined) ?? { from: file };
    const [baseUrl, outDir, rootDir] = ["baseUrl", "outDir", "rootDir"]
      .map(option)
      .map(({ value, from }) => (typeof value === "string" ? resolve(dirname(from), value) : undefined));
    const { value: paths, from } = option("paths");
    const aliases = this.matcher(paths, from, baseUrl ?? dirname(from));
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

  private basesOf(file: string): string[] {
    return [this.manifests.json(file).extends]
      .flat()
      .filter((base): base is string => typeof base === "string" && (base.startsWith(".") || isAbsolute(base)))
      .map((base) => resolve(dirname(file), base.endsWith(".json") ? base : `${base}.json`))
      .slice(-1);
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
