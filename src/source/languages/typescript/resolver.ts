import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isWithin, withForwardSlashes } from "../../../files/folders";
import { resolveExports } from "../../../files/lazy-modules";
import { languageOfFile } from "../../../knowledge/extensions";
import { cached } from "../../../model/collections";
import type { Project } from "../../../model/project";
import { isGeneratedSdk } from "../../generated";
import type { Resolver, Workspace } from "../../language";
import type { Import } from "../../summary";
import type { Module } from "../../values";
import { asObject, isPath, type Json, Manifests, splitSpecifier } from "./manifests";
import { Tsconfigs } from "./tsconfig";

/** Source comes before what is compiled from it. */
const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const COMPILED_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const USUAL_OUTPUT = /^(dist|build|lib|out|bin)([\\/](src|cjs|esm))?([\\/]|$)/;
const IS_DATA = /\.(json5?|ya?ml|toml|txt|md|html|s?css|svg|sh|wasm|node)$/;
const CONDITIONS = [
  ["source", "development", "node", "import"],
  ["node", "require"],
  ["types", "import", "require"],
];

/** Finds modules as Node and TypeScript do, but from source alone: nothing need be installed or built. */
export class NodeResolver implements Resolver {
  private readonly manifests: Manifests;
  private readonly tsconfigs: Tsconfigs;
  private readonly modules = cached((folder: string) =>
    cached((specifier: string): Module => {
      const file = this.find(specifier, folder);
      if (file) return this.generatedSdkAt(file, specifier) ?? { files: [this.workspace.realPath(file)] };
      if (isPath(specifier)) return { files: [], isMissing: !IS_DATA.test(specifier) };
      const isMissing =
        !/pulumi/.test(specifier) && this.manifests.isDeclaredLocal(splitSpecifier(specifier)[0], folder);
      return { files: [], external: specifier, isMissing };
    }),
  );

  constructor(private readonly workspace: Workspace) {
    this.manifests = new Manifests(workspace);
    this.tsconfigs = new Tsconfigs(workspace, this.manifests);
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
    for (const path of this.tsconfigs.of(folder).candidates(specifier)) {
      const file = this.asFile(path) ?? this.inPackage(path, "");
      if (file && !file.includes(`${sep}node_modules${sep}`)) return file;
    }
    return specifier.startsWith("#") ? this.subpathImport(specifier, folder) : this.inLocalPackage(specifier, folder);
  }

  /** A generated SDK loads its classes lazily, so it is known by its name, as if it were installed. */
  private generatedSdkAt(file: string, specifier: string): Module | undefined {
    const { workspace } = this;
    const isGenerated = (path: string): boolean => isGeneratedSdk(workspace.read(path));
    const above = workspace.ancestors(dirname(file));
    const root = above.find(
      (each) => workspace.isFile(join(each, "utilities.ts")) || "pulumi" in this.manifests.packageIn(each),
    );
    if (!root || !isGenerated(file)) return undefined;
    if (/^@pulumi(verse)?\//.test(specifier)) return { files: [], external: specifier };
    const plugin = asObject(this.manifests.packageIn(root).pulumi);
    const name =
      [asObject(plugin.parameterization).name, plugin.name].find((each) => typeof each === "string") ?? basename(root);
    return {
      files: [],
      external: `@pulumi/${name}/${withForwardSlashes(relative(root, file)).replace(COMPILED_EXTENSION, "")}`,
    };
  }

  private subpathImport(specifier: string, from: string): string | undefined {
    const root = this.workspace.ancestors(from).find((each) => this.workspace.isFile(join(each, "package.json")));
    return root && this.firstSource(mapped(this.manifests.packageIn(root), specifier), root);
  }

  private inLocalPackage(specifier: string, from: string): string | undefined {
    const [name, subpath] = splitSpecifier(specifier);
    const root = this.manifests.localPackage(name, from);
    return root && this.inPackage(root, subpath);
  }

  private inPackage(root: string, subpath: string): string | undefined {
    const manifest = this.manifests.packageIn(root);
    const { main, module, types } = manifest;
    const targets = subpath
      ? [...mapped(manifest, `./${subpath}`), subpath, `src/${subpath}`]
      : [main, ...mapped(manifest, "."), module, types, "index", main && "src/index"];
    return this.firstSource(targets, root);
  }

  private firstSource(targets: readonly unknown[], root: string): string | undefined {
    for (const target of targets) {
      const file = typeof target === "string" && target && this.sourceOf(resolve(root, target), root);
      if (file) return file;
    }
    return undefined;
  }

  /** The source of a path that may name compiled output, whether or not that has been built. */
  private sourceOf(path: string, root: string): string | undefined {
    const { outDir, rootDir } = this.tsconfigs.of(root);
    const isOutput = outDir && isWithin(path, outDir);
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

/**
 * The paths that a package's `exports` or `imports` map an entry to, under each set of conditions that may lead to
 * source.
 */
function mapped(manifest: Json, entry: string): string[] {
  if (!manifest[entry.startsWith("#") ? "imports" : "exports"]) return [];
  return CONDITIONS.flatMap((conditions) => {
    try {
      return resolveExports().resolve(manifest, entry, { conditions, unsafe: true }) ?? [];
    } catch {
      // The library throws when the entry has no mapping.
      return [];
    }
  });
}
