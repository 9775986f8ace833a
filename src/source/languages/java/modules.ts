import { basename, dirname, join, resolve } from "node:path";
import { type Element, elementsAt, readXml } from "../../../files/formats/xml";
import { cached, closure } from "../../../model/collections";
import { orGap } from "../../../model/could-not-tell";
import type { Workspace } from "../../language";
import { captures, filesUnder } from "../class-based/compilation";

const GRADLE_BUILDS = ["build.gradle", "build.gradle.kts"];
const GRADLE_SETTINGS = ["settings.gradle", "settings.gradle.kts"];
const BUILD_FILES = ["pom.xml", ...GRADLE_BUILDS, ...GRADLE_SETTINGS, "build.sbt"];

const GRADLE_PROJECT = /\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']:?([\w.:-]+)["']/g;
const GRADLE_ACCESSOR = /\bprojects\.([\w.]+)/g;
const GRADLE_FOLDER = /["']:?([\w.:-]+)["']\s*\)\s*\.projectDir\s*=[^"'\n]{0,80}["']([^"'\n]+)["']/g;
const GRADLE_INCLUDED_BUILD = /\bincludeBuild\s*\(?\s*["']([^"'\n]+)["']/g;
const GRADLE_SOURCES = /\bsrcDirs?\b([^\n]{0,400})/g;
const MAVEN_SOURCES = /<(?:sourceDirectory|source)>\s*(?:\$\{(?:project\.)?basedir\}\/)?([^<$]{1,400})</g;
/** Groups whose artifacts are never a repository's own. */
const PUBLIC_GROUP = /^(com\.(pulumi|pulumiverse|google\..*|fasterxml\..*)|junit|org\.(junit|mockito|slf4j|apache).*)$/;

/** Maven and Gradle modules, each known by its folder. No build is run, so only what is written plainly counts. */
export class Modules {
  /** A module's own sources, without its tests. */
  readonly filesOf = cached((module: string): readonly string[] => {
    const skips = (folder: string): boolean => this.isModule(folder) || isNoSource(folder, module);
    const roots = [module, ...this.extraSourcesOf(module)];
    return [...new Set(roots.flatMap((root) => filesUnder(this.workspace, root, ".java", skips)))];
  });

  readonly dependenciesOf = cached((module: string): readonly string[] =>
    [...this.mavenDependencies(module), ...this.gradleDependencies(module)]
      .filter((folder) => this.workspace.isFolder(folder))
      .map((folder) => this.workspace.realPath(folder)),
  );

  private readonly pom = cached((folder: string): Element | undefined => {
    const file = join(folder, "pom.xml");
    return this.workspace.isFile(file) ? orGap(this.workspace.gaps, () => readXml(file)) : undefined;
  });

  private readonly artifactsOf = cached((aggregator: string) =>
    this.byArtifact(closure(aggregator, (each) => this.aggregatedBy(each))),
  );

  private readonly artifactsIn = cached((folder: string) =>
    this.byArtifact(this.workspace.list(folder).folders.map((name) => join(folder, name))),
  );

  constructor(private readonly workspace: Workspace) {}

  isModule(folder: string): boolean {
    return BUILD_FILES.some((name) => this.workspace.isFile(join(folder, name)));
  }

  /** A folder and the modules below it, such as the `app` that Gradle's `run` finds. */
  within(folder: string): string[] {
    const subfolders = (each: string): string[] =>
      this.workspace.list(each).folders.map((name) => this.workspace.realPath(join(each, name)));
    return closure(folder, (each) => [
      ...subfolders(each).filter((inner) => this.isModule(inner)),
      ...this.aggregatedBy(each),
    ]);
  }

  /** The text of a module's build files. */
  buildText(module: string, names = BUILD_FILES): string {
    return names.map((name) => this.workspace.read(join(module, name)) ?? "").join("\n");
  }

  private extraSourcesOf(module: string): string[] {
    const gradle = captures(this.buildText(module, GRADLE_BUILDS), GRADLE_SOURCES);
    return gradle
      .flatMap((line) => captures(line, /["']([^"'$]+)["']/g))
      .concat(captures(this.buildText(module, ["pom.xml"]), MAVEN_SOURCES))
      .filter((path) => path.trim().startsWith("..") && !/\btest/i.test(path))
      .map((path) => resolve(module, path.trim()));
  }

  private aggregatedBy(folder: string): string[] {
    return elementsAt(this.pom(folder), "modules", "module").map(({ text }) =>
      this.workspace.realPath(resolve(folder, text.replace(/pom\.xml$/, ""))),
    );
  }

  private mavenDependencies(module: string): string[] {
    const parents = this.workspace.ancestors(module).filter((folder) => this.pom(folder));
    const group = field(this.pom(module), "groupid") || field(elementsAt(this.pom(module), "parent")[0], "groupid");
    const wanted = (this.pom(module) ? parents : [])
      .flatMap((folder) => elementsAt(this.pom(folder), "dependencies", "dependency"))
      .filter((each) => field(each, "scope") !== "test" && field(each, "artifactid") !== "pulumi")
      .filter((each) => field(each, "groupid") === group || !PUBLIC_GROUP.test(field(each, "groupid")))
      .map((each) => field(each, "artifactid"));
    if (wanted.length === 0) return [];
    // A library that is built and installed separately is usually in a folder next to the modules that use it.
    const neighbours = this.workspace.ancestors(module).slice(1, 3).map(this.artifactsIn);
    const candidates = [...parents.map(this.artifactsOf), ...neighbours];
    return wanted.flatMap((id) => candidates.find((artifacts) => artifacts.has(id))?.get(id) ?? []);
  }

  /** Of several folders with one artifact, the first counts. */
  private byArtifact(folders: readonly string[]): ReadonlyMap<string, string> {
    return new Map(folders.map((folder) => [field(this.pom(folder), "artifactid"), folder] as const).reverse());
  }

  private gradleDependencies(module: string): string[] {
    const root = this.workspace.ancestors(module).find((folder) => this.buildText(folder, GRADLE_SETTINGS).trim());
    if (!root) return [];
    const settings = this.buildText(root, GRADLE_SETTINGS);
    const build = this.buildText(module, GRADLE_BUILDS);
    const moved = new Map(Array.from(settings.matchAll(GRADLE_FOLDER), ([, name, path]) => [name, path]));
    // `projects.sharedInfra` is `:sharedInfra` or `:shared-infra`.
    const accessors = captures(build, GRADLE_ACCESSOR)
      .map((name) => name.replaceAll(".", ":"))
      .flatMap((name) => [name, name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)]);
    const projects = [...captures(build, GRADLE_PROJECT), ...accessors].map((name) =>
      resolve(root, (moved.get(name) ?? name.replaceAll(":", "/")).replace(/^\$\{?\w+\}?\//, "")),
    );
    const builds = captures(settings, GRADLE_INCLUDED_BUILD).flatMap((path) => this.within(resolve(root, path)));
    return [...projects, ...builds];
  }
}

function field(element: Element | undefined, name: string): string {
  return elementsAt(element, name)[0]?.text ?? "";
}

/** Whether a folder holds build output or tests. Deeper in a module, the same names are ordinary packages. */
function isNoSource(folder: string, module: string): boolean {
  const name = basename(folder);
  if (dirname(folder) === module) return /^(target|build|out|bin|tests?)$/.test(name);
  return basename(dirname(folder)) === "src" && /^(test|it$)|Test$/.test(name);
}
