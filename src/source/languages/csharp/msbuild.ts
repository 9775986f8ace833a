import { basename, dirname, join, resolve, sep } from "node:path";
import { withForwardSlashes } from "../../../files/folders";
import { type Element, elementsAt, readXml } from "../../../files/formats/xml";
import { picomatch } from "../../../files/lazy-modules";
import { orGap } from "../../../model/could-not-tell";
import type { Workspace } from "../../language";
import { filesUnder } from "../class-based/compilation";

export const PROJECT_FILE = /\.(cs|fs|vb)proj$/i;
const SHARED_FILES = ["Directory.Build.props", "Directory.Build.targets"];
const OWN_FOLDER = /\$\(MSBuildThisFileDirectory\)|\$\(MSBuildProjectDirectory\)/gi;

/** A `<Using>` item. */
export interface Using {
  readonly name: string;
  readonly alias?: string;
  readonly isStatic: boolean;
}

/** What a project file says, as far as it can be told without running MSBuild. Conditions count as true. */
export interface BuildProject {
  readonly files: readonly string[];
  readonly references: readonly string[];
  readonly usings: readonly Using[];
  /** The first word of each NuGet package's name, which is as a rule its root namespace. */
  readonly packageRoots: ReadonlySet<string>;
}

/** An item, and the file that holds it. */
interface Item {
  readonly element: Element;
  readonly file: string;
}

export function projectFilesIn(folder: string, workspace: Workspace): string[] {
  return workspace.list(folder).files.flatMap((name) => (PROJECT_FILE.test(name) ? [join(folder, name)] : []));
}

/** Reads a project file. For loose files that have no project file, `path` is their folder. */
export function readBuildProject(path: string, workspace: Workspace): BuildProject {
  const isLoose = !workspace.isFile(path);
  const folder = isLoose ? path : dirname(path);
  const roots = isLoose ? [] : documentsOf(path, workspace);
  const itemsOf = (type: string): Item[] =>
    roots.flatMap(({ element, file }) =>
      elementsAt(element, "itemgroup", type).map((each) => ({ element: each, file })),
    );
  const pathsOf = ({ element, file }: Item, attribute: string): string[] =>
    pathsIn(element.attributes.get(attribute), file, folder);

  const hasDefaults = !roots
    .flatMap(({ element }) => elementsAt(element, "propertygroup").flatMap(({ children }) => children))
    .some(({ name, text }) => /^enabledefault(compile)?items$/.test(name) && /^false$/i.test(text));
  const files = new Set(hasDefaults ? sourcesUnder(folder, workspace) : []);
  for (const item of itemsOf("compile")) {
    for (const file of pathsOf(item, "include").flatMap((each) => expand(each, workspace))) files.add(file);
    const removed = [...pathsOf(item, "remove"), ...pathsOf(item, "exclude")];
    for (const file of removed.flatMap((each) => expand(each, workspace))) files.delete(file);
  }
  return {
    files: [...files],
    references: itemsOf("projectreference")
      .flatMap((item) => pathsOf(item, "include"))
      .filter((each) => /\.csproj$/i.test(each) && workspace.isFile(each) && !isPulumiSdk(each, workspace))
      .map((each) => workspace.realPath(each)),
    usings: itemsOf("using").flatMap(({ element }) => usingsOf(element)),
    packageRoots: new Set(
      itemsOf("packagereference").flatMap(({ element }) => element.attributes.get("include")?.split(".")[0] ?? []),
    ),
  };
}

/** Whether a project is Pulumi's own .NET SDK. A repository may hold its source, which the analysis need not read. */
function isPulumiSdk(project: string, workspace: Workspace): boolean {
  return basename(project) === "Pulumi.csproj" && workspace.isFile(join(dirname(project), "Core", "Output.cs"));
}

/** The project, what it imports, and the files that MSBuild finds above it. */
function documentsOf(project: string, workspace: Workspace): Item[] {
  const folder = dirname(project);
  const shared = SHARED_FILES.flatMap((name) => {
    const holder = workspace.ancestors(folder).find((each) => workspace.isFile(join(each, name)));
    return holder ? [join(holder, name)] : [];
  });
  const documents: Item[] = [];
  const files = new Set([...shared, project]);
  for (const file of files) {
    const element = workspace.isFile(file) ? orGap(workspace.gaps, () => readXml(file)) : undefined;
    if (element) documents.push({ element, file });
    for (const { attributes } of elementsAt(element, "import")) {
      for (const each of pathsIn(attributes.get("project"), file, dirname(file))) files.add(each);
    }
  }
  return documents;
}

function pathsIn(list: string | undefined, file: string, base: string): string[] {
  const ownFolder = (property: string): string => (/ThisFile/i.test(property) ? dirname(file) : base) + sep;
  return (list ?? "")
    .split(";")
    .map((each) => each.trim().replaceAll("\\", "/").replace(OWN_FOLDER, ownFolder))
    .flatMap((each) => (each === "" || each.includes("$(") ? [] : [resolve(base, each)]));
}

function sourcesUnder(folder: string, workspace: Workspace): string[] {
  const skips = (each: string): boolean =>
    /^(bin|obj)$/i.test(basename(each)) || projectFilesIn(each, workspace).length > 0;
  return filesUnder(workspace, folder, ".cs", skips);
}

function expand(pattern: string, workspace: Workspace): string[] {
  const wildcard = pattern.search(/[*?]/);
  if (wildcard < 0) return pattern.endsWith(".cs") && workspace.isFile(pattern) ? [workspace.realPath(pattern)] : [];
  const cut = pattern.lastIndexOf(sep, wildcard);
  const base = workspace.realPath(pattern.slice(0, cut) || sep);
  const matches = picomatch()(withForwardSlashes(pattern.slice(cut + 1)), {
    nocase: true,
    nobrace: true,
    noextglob: true,
  });
  return sourcesUnder(base, workspace).filter((file) => matches(withForwardSlashes(file.slice(base.length + 1))));
}

function usingsOf({ attributes, children }: Element): Using[] {
  const metadata = (key: string): string | undefined =>
    attributes.get(key) ?? children.find(({ name }) => name === key)?.text;
  const names = (attributes.get("include") ?? "").split(";").flatMap((name) => name.trim() || []);
  return names.map((name) => ({ name, alias: metadata("alias"), isStatic: /^true$/i.test(metadata("static") ?? "") }));
}
