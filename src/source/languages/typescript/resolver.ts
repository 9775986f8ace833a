import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { languageOfFile } from "../../../knowledge/extensions";
import { cached } from "../../../model/collections";
import type { Project } from "../../../model/project";
import type { Resolver, Workspace } from "../../language";
import type { Import } from "../../summary";
import type { Module } from "../../values";
import { asObject, Manifests } from "./manifests";

/** Source comes before what is compiled from it. */
const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const COMPILED_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const USUAL_OUTPUT = /^(dist|build|lib|out|bin)([\\/](src|cjs|esm))?([\\/]|$)/;
const PACKAGE = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/;

/** Finds modules as Node and TypeScript do, but from source alone: nothing need be installed or built. */
export class NodeResolver implements Resolver {
  private readonly manifests: Manifests;
  private readonly modules = cached((folder: string) =>
    cached((specifier: string): Module => {
      const file = this.find(specifier, folder);
      if (file) return { files: [this.workspace.realPath(file)] };
      return isPath(specifier) ? { files: [] } : { files: [], external: specifier };
    }),
  );

  constructor(private readonly workspace: Workspace) {
    this.manifests = new Manifests(workspace);
  }

  entryFiles({ dir, main }: Project): readonly string[] | { reason: string } {
    const start = main ?? dir;
    const entry = this.workspace.isFolder(start) ? this.inPackage(start, "") : this.sourceOf(start, dir);
    if (entry) return [this.workspace.realPath(entry)];
    return { reason: main ? "has no source file at its `main`" : "has no index.ts, index.js or `main` to start from" };
  }

  resolve({ specifier, file }: Import): Module {
    return this.modules(dirname(file.path))(specifier);
  }

  private find(specifier: string, folder: string): string | undefined {
    if (isPath(specifier)) {
      const path = resolve(folder, specifier);
      return (/(^|\/)\.{0,2}$/.test(specifier) ? undefined : this.asFile(path)) ?? this.inPackage(path, "");
    }
    if (/^(node:|@pulumi\/pulumi($|\/))/.test(specifier)) return undefined;
    const { baseUrl, paths } = this.manifests.compilerPaths(folder);
    const aliases = paths ? expand(paths.patterns, specifier).map((each) => resolve(baseUrl ?? paths.base, each)) : [];
    for (const path of [...aliases, ...(baseUrl ? [join(baseUrl, specifier)] : [])]) {
      const file = this.asFile(path) ?? this.inPackage(path, "");
      if (file && !file.includes(`${sep}node_modules${sep}`)) return file;
    }
    return specifier.startsWith("#") ? this.subpathImport(specifier, folder) : this.inLocalPackage(specifier, folder);
  }

  private subpathImport(specifier: string, from: string): string | undefined {
    const root = this.workspace.ancestors(from).find((each) => this.workspace.isFile(join(each, "package.json")));
    return root && this.firstSource(expand(asObject(this.manifests.packageIn(root).imports), specifier), root);
  }

  private inLocalPackage(specifier: string, from: string): string | undefined {
    const [, name = "", subpath = ""] = PACKAGE.exec(specifier) ?? [];
    const root = this.manifests.localPackage(name, from);
    return root && this.inPackage(root, subpath);
  }

  private inPackage(root: string, subpath: string): string | undefined {
    const { exports, main, module, types } = this.manifests.packageIn(root);
    const map = Object.keys(asObject(exports))[0]?.startsWith(".") ? asObject(exports) : { ".": exports };
    const targets = subpath
      ? [...expand(map, `./${subpath}`), subpath, `src/${subpath}`]
      : [...strings([main]), ...expand(map, "."), ...strings([module, types]), "index", ...(main ? ["src/index"] : [])];
    return this.firstSource(targets, root);
  }

  private firstSource(targets: readonly string[], root: string): string | undefined {
    for (const target of targets) {
      const file = this.sourceOf(resolve(root, target), root);
      if (file) return file;
    }
    return undefined;
  }

  /** The source of a path that may name compiled output, whether or not that has been built. */
  private sourceOf(path: string, root: string): string | undefined {
    const { outDir, rootDir } = this.manifests.compilerPaths(root);
    const isOutput = outDir && (path === outDir || path.startsWith(outDir + sep));
    const rest = isOutput ? relative(outDir, path) : relative(root, path).replace(USUAL_OUTPUT, "");
    const sources = [rootDir, join(root, "src"), root].flatMap((folder) => (folder ? [join(folder, rest)] : []));
    const find = (each: string): string | undefined => this.asFile(each) ?? this.asFile(join(each, "index"));
    const own = find(path);
    if (own && /\.[cm]?tsx?$/.test(own)) return own;
    const isCompiled = isOutput || rest !== relative(root, path);
    const source = isCompiled
      ? sources.map(find).find((each) => each && (!own || /\.[cm]?tsx?$/.test(each)))
      : undefined;
    return source ?? own;
  }

  private asFile(path: string): string | undefined {
    const stem = path.replace(COMPILED_EXTENSION, "");
    const typed = EXTENSIONS.slice(0, 4).map((extension) => stem + extension);
    const candidates = [...typed, path, ...EXTENSIONS.slice(4).map((extension) => stem + extension)];
    return candidates.find((each) => languageOfFile(each) === "typescript" && this.workspace.isFile(each));
  }
}

function isPath(specifier: string): boolean {
  return specifier.startsWith(".") || isAbsolute(specifier);
}

/** The targets of a map such as `paths` or `exports` for a specifier. The longest matching pattern wins. */
function expand(patterns: Readonly<Record<string, unknown>>, specifier: string): string[] {
  const matches = Object.keys(patterns).flatMap((pattern) => {
    const [before = "", after] = pattern.split("*");
    if (after === undefined) return pattern === specifier ? [{ pattern, rank: Infinity, filler: "" }] : [];
    if (!specifier.startsWith(before) || !specifier.endsWith(after)) return [];
    return [{ pattern, rank: before.length, filler: specifier.slice(before.length, specifier.length - after.length) }];
  });
  const [best] = matches.sort((a, b) => b.rank - a.rank);
  return best ? strings([patterns[best.pattern]]).map((target) => target.split("*").join(best.filler)) : [];
}

/** Every string in some values, through arrays and condition objects. */
function strings(values: readonly unknown[], depth = 0): string[] {
  return values.flatMap((value) => {
    if (typeof value === "string") return [value];
    return depth < 5 ? strings(Object.values(asObject(value)), depth + 1) : [];
  });
}
