import { dirname, join, resolve } from "node:path";
import { TextFile } from "../../../files/formats/document";
import { parseToml } from "../../../files/formats/toml";
import { cached, closure } from "../../../model/collections";
import { orGap } from "../../../model/could-not-tell";
import { isRecord } from "../../../model/values";
import type { Workspace } from "../../language";

/** A requirement that is a folder: `-e ../lib`, `sdks/lib[extra]`, `lib @ file:../lib`. */
const LOCAL_REQUIREMENT =
  /^(?:(?:-e|--editable)[\s=]*|[\w.[\],-]+\s*@\s*)?(?:file:(?:\/\/)?|(?=[./$]|[\w-]+[\\/]))([^\s;#[]+)/;
const INCLUDED_REQUIREMENTS = /^(?:-r|--requirement)[\s=]*(\S+)/;
const PROJECT_ROOT = /^\/?(\$\{(PROJECT_ROOT|PWD)\}|\{root:uri\})/;
/** A `pyproject.toml` with none of these says nothing of folders, and the TOML parser need not be loaded. */
const NAMES_FOLDERS = /\b(path|members|from|where|package-dir|sources|packages)\b|file:/;

/** Reads where a repository's own Python packages are from the files that would install them. */
export class Manifests {
  /** The folders that installing what `folder` declares would put on the search path, its own first. */
  readonly importRoots = cached((folder: string): readonly string[] => {
    return closure(folder, this.dependenciesOf).flatMap((each) => [
      ...(each === folder ? [] : [each]),
      ...this.sourceFolders(each),
    ]);
  });

  private readonly dependenciesOf = cached((folder: string): readonly string[] => {
    const project = this.table(join(folder, "pyproject.toml"));
    const declared = [
      ...[project, this.table(join(folder, "Pipfile"))].flatMap((table) => localPaths(table)),
      ...this.requirementsIn(folder),
    ].map((path) => resolve(folder, path.replace(PROJECT_ROOT, ".")));
    const members = strings(at(project, "tool", "uv", "workspace", "members"));
    const all = [...declared, ...members.flatMap((pattern) => this.matching(folder, pattern))];
    return all.filter((path) => this.workspace.isFolder(path));
  });

  private readonly table = cached((file: string): unknown => {
    const text = this.workspace.read(file);
    if (!text || !NAMES_FOLDERS.test(text)) return undefined;
    return orGap(this.workspace.gaps, () => parseToml(new TextFile(file, text)));
  });

  constructor(private readonly workspace: Workspace) {}

  /** Where a distribution keeps its packages, other than in its own folder. */
  private sourceFolders(folder: string): string[] {
    const tool = at(this.table(join(folder, "pyproject.toml")), "tool");
    const named = [
      ...strings(at(tool, "setuptools", "package-dir", "")),
      ...strings(at(tool, "setuptools", "packages", "find", "where")),
      ...[at(tool, "poetry", "packages")].flat().flatMap((entry) => strings(at(entry, "from"))),
      ...strings(at(tool, "hatch", "build", "targets", "wheel", "packages")).map((path) => dirname(path)),
      ...(/package_dir\s*=\s*\{\s*["']{2}\s*:\s*["']([^"']+)/.exec(this.read(folder, "setup.py"))?.slice(1) ?? []),
    ];
    return [...named, "src"].map((path) => resolve(folder, path)).filter((path) => this.workspace.isFolder(path));
  }

  /** Pip takes a folder as relative to where it runs, and an included file as relative to the one that includes it. */
  private requirementsIn(folder: string): string[] {
    const files = new Set([join(folder, "requirements.txt")]);
    const paths: string[] = [];
    for (const file of files) {
      for (const line of (this.workspace.read(file) ?? "").split("\n")) {
        const included = INCLUDED_REQUIREMENTS.exec(line.trim())?.[1];
        const local = LOCAL_REQUIREMENT.exec(line.trim())?.[1];
        if (included) files.add(this.workspace.realPath(resolve(dirname(file), included)));
        if (local) paths.push(local);
      }
    }
    return paths;
  }

  /** The folders that a workspace's pattern, such as `libs/*`, may stand for. A few too many do no harm. */
  private matching(root: string, pattern: string): string[] {
    const below = (folders: string[], part: string): string[] =>
      folders.flatMap((folder) => {
        const names = part.includes("*") ? this.workspace.list(folder).folders : [part];
        return names.map((name) => join(folder, name));
      });
    const members = pattern.split("/").slice(0, 6).reduce(below, [root]);
    return members.filter((folder) => this.workspace.isFile(join(folder, "pyproject.toml")));
  }

  private read(folder: string, name: string): string {
    return this.workspace.read(join(folder, name)) ?? "";
  }
}

/** Every `path = "…"` and `name @ file:…` in a manifest, wherever its tool keeps dependencies. */
function localPaths(value: unknown, key = ""): string[] {
  if (typeof value === "string") {
    if (key === "path") return [value];
    return /file:|^-e/.test(value) ? (LOCAL_REQUIREMENT.exec(value)?.slice(1) ?? []) : [];
  }
  return Object.entries(value ?? {}).flatMap(([name, each]) => localPaths(each, name));
}

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((table, key) => (isRecord(table) ? table[key] : undefined), value);
}

function strings(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}
