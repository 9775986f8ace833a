import { join, resolve } from "node:path";
import { cached, cachedWeakly } from "../../../model/collections";
import type { Workspace } from "../../language";

/** Module paths, each with its folder if it is in the repository. */
export type ModuleMap = ReadonlyMap<string, string | undefined>;

const LOCAL_PATH = /^(\.\.?([\\/]|$)|[\\/]|[A-Za-z]:)/;

/** Reads go.mod and go.work, to tell where an import path leads. */
export class Modules {
  /** The modules that code in a folder can import. */
  readonly seenFrom = cached((folder: string): ModuleMap => {
    const root = this.nearest(folder, "go.mod");
    return root === undefined ? new Map() : this.seenFromRoot(root);
  });

  private readonly directives = cached((file: string) => directivesOf(this.workspace.read(file) ?? ""));

  private readonly seenFromRoot = cached((root: string): ModuleMap => {
    const work = this.nearest(root, "go.work");
    const used = work === undefined ? [] : this.wordsOf(work, "go.work", "use").map(([to = ""]) => resolve(work, to));
    const members = used.includes(root) ? used : [root];
    return new Map([
      ...this.wordsOf(root, "go.mod", "require").map(([path = ""]) => [path, undefined] as const),
      ...[...members, root].flatMap((member) => this.replacements(member, "go.mod")),
      ...(work !== undefined && members === used ? this.replacements(work, "go.work") : []),
      ...members.flatMap((member) =>
        this.wordsOf(member, "go.mod", "module").map(([path = ""]) => [path, member] as const),
      ),
    ]);
  });

  constructor(private readonly workspace: Workspace) {}

  private replacements(folder: string, manifest: string): (readonly [string, string | undefined])[] {
    return this.wordsOf(folder, manifest, "replace").map((words) => {
      const target = words[words.indexOf("=>") + 1] ?? "";
      return [words[0] ?? "", LOCAL_PATH.test(target) ? resolve(folder, target.replaceAll("\\", "/")) : undefined];
    });
  }

  private wordsOf(folder: string, manifest: string, verb: string): string[][] {
    return this.directives(join(folder, manifest))
      .filter(([first]) => first === verb)
      .map((words) => words.slice(1));
  }

  private nearest(folder: string, name: string): string | undefined {
    return this.workspace.ancestors(folder).find((each) => this.workspace.isFile(join(each, name)));
  }
}

/** The folder of a package, by the longest module path that its import path starts with. */
export function folderOf(importPath: string, modules: ModuleMap): string | undefined {
  return foldersIn(modules)(importPath);
}

const foldersIn = cachedWeakly((modules: ModuleMap) => cached((importPath: string) => findFolder(importPath, modules)));

function findFolder(importPath: string, modules: ModuleMap): string | undefined {
  for (let end = importPath.length; end > 0; end = importPath.lastIndexOf("/", end - 1)) {
    const module = importPath.slice(0, end);
    const root = modules.get(module);
    if (modules.has(module)) return root && join(root, importPath.slice(end));
  }
  return undefined;
}

/** The words of each directive. A directive in a block, such as `require ( … )`, gets the block's verb. */
function directivesOf(text: string): string[][] {
  const directives: string[][] = [];
  let block: string[] = [];
  for (const line of text.split("\n")) {
    const tokens = line.replace(/\/\/.*/, "").match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? [];
    const words = tokens.map((token) => token.replace(/^["`]|["`]$/g, ""));
    if (words.includes(")")) block = [];
    else if (words[1] === "(") block = words.slice(0, 1);
    else if (words.length > 0) directives.push([...block, ...words]);
  }
  return directives;
}
