import { basename, dirname, join, resolve } from "node:path";
import { isFile, isFolder, isWithin, upwards } from "../files/folders";
import { InputError } from "../files/input-error";
import { tree } from "../files/tree";
import { isSourceFile } from "../knowledge/extensions";
import { GRADLE_CATALOGUE_NAME, reachesDown } from "../knowledge/manifest-names";
import { cached } from "../model/collections";
import { CouldNotTell, orGap, told } from "../model/could-not-tell";
import { scopeOf } from "./discovery/git-ignores";
import { mightImport, type SharedFile } from "./discovery/importers";
import { type Unit, UnitSet } from "./discovery/units";
import { type Holding, type Owner, ownerOf, walk, type Walk } from "./discovery/walk";
import { type ProjectDefinition, readProjectDefinition } from "./project-file";
import { stackNameOf } from "./stack-files";

export type { Unit };

/** Finds the projects and libraries that the given files and folders select. An unusable path goes into `errors`. */
export function discover(paths: readonly string[]): { units: Unit[]; errors: InputError[] } {
  const discovery = new Discovery();
  for (const path of paths) orGap(discovery.errors, () => discovery.addPath(path));
  return discovery.finish();
}

class Discovery {
  readonly errors: InputError[] = [];
  private readonly units = new UnitSet();
  private readonly walks = new Map<string, Walk>();
  private readonly reported = new Set<Walk>();
  private readonly owners = new Map<string, Owner>();
  private readonly definitions = cached((file: string) => told(() => readProjectDefinition(file)));
  /** Given files that a project elsewhere may use, by the root of their repository. */
  private readonly strays = new Map<string, SharedFile[]>();

  addPath(path: string): void {
    const real = realPathOf(resolve(path));
    if (isFolder(real)) this.addFolder(real);
    else this.addFile(real);
  }

  finish(): { units: Unit[]; errors: InputError[] } {
    for (const [scope, files] of this.strays) this.addUsers(scope, files);
    const errors = [...this.errors, ...[...this.reported].flatMap((each) => each.errors)];
    const distinct = new Map(errors.map((error) => [error.message, error]));
    return { units: this.units.toList(), errors: [...distinct.values()].sort((a, b) => (a.file < b.file ? -1 : 1)) };
  }

  private addFolder(folder: string): void {
    for (const holding of this.walkAndReport(folder, "all").holdings) {
      if (isWithin(holding.dir, folder)) this.addWhole(holding);
      else this.units.add(holding, holding.files, false);
    }
  }

  private addFile(file: string): void {
    const [dir, name] = [dirname(file), basename(file)];
    const owner = this.owners.get(dir) ?? ownerOf(dir);
    this.owners.set(dir, owner);
    const isSource = isSourceFile(file);
    if (owner.projectFile !== undefined || isSource) {
      const { holdings, excluded } = this.walkAndReport(owner.dir, "own");
      this.addWhole(holdings[0]);
      // A file that is named is checked even if git ignores it, since git lets such a file be committed.
      if (isSource && ![...upwards(dir)].some((each) => excluded.has(each))) this.units.add(owner, [file], true);
    }
    const reach = name === GRADLE_CATALOGUE_NAME ? dirname(dir) : reachesDown(name) ? dir : undefined;
    for (const project of reach === undefined ? [] : this.projectsUnder(reach)) this.addWhole(project);
    const isStray = isSource
      ? owner.projectFile === undefined
      : stackNameOf(name) !== undefined && this.definitionOf(owner)?.stackDir !== dir;
    if (isStray || (owner.projectFile === undefined && /^Main\.(?:yaml|json)$/.test(name))) {
      const scope = scopeOf(owner.dir);
      const stray = { file, libraryDir: owner.dir };
      if (!this.strays.get(scope)?.push(stray)) this.strays.set(scope, [stray]);
    }
  }

  /** Adds the projects that hold one of these files under `main` or `stackConfigDir`, or that might import one. */
  private addUsers(scope: string, strays: readonly SharedFile[]): void {
    for (const project of this.projectsUnder(scope)) {
      if (this.units.hasWhole(project)) continue;
      const definition = this.definitionOf(project);
      const main = definition?.project.main;
      const holds = ({ file }: SharedFile): boolean =>
        stackNameOf(basename(file)) === undefined
          ? main !== undefined && isWithin(file, main)
          : dirname(file) === definition?.stackDir;
      if (strays.some(holds) || mightImport(project, strays)) this.addWhole(project);
    }
  }

  private addWhole(holding: Holding): void {
    if (this.units.hasWhole(holding)) return;
    this.units.add(holding, holding.files, true);
    const main = this.definitionOf(holding)?.project.main;
    if (main === undefined || isWithin(main, holding.dir)) return;
    if (isFolder(main)) this.units.add(holding, this.walkAndReport(main, "own").holdings[0].files, true);
    else if (isSourceFile(main) && isFile(main)) this.units.add(holding, [main], true);
  }

  /** Nobody asked for these folders, so one that cannot be listed is no error. */
  private projectsUnder(folder: string): Holding[] {
    const { holdings } = this.walk(folder, "all");
    return holdings.filter(({ dir, projectFile }) => projectFile !== undefined && isWithin(dir, folder));
  }

  /** Loading the unit reports a broken project file. */
  private definitionOf({ projectFile }: Owner): ProjectDefinition | undefined {
    const definition = projectFile === undefined ? undefined : this.definitions(projectFile);
    return definition instanceof CouldNotTell ? undefined : definition;
  }

  private walkAndReport(folder: string, reach: "all" | "own"): Walk {
    const result = this.walk(folder, reach);
    this.reported.add(result);
    return result;
  }

  private walk(folder: string, reach: "all" | "own"): Walk {
    const key = `${reach}:${folder}`;
    const result = this.walks.get(key) ?? walk(folder, reach);
    this.walks.set(key, result);
    return result;
  }
}

/** Resolves links among the folders, so that two ways to one folder give one unit. A linked file stays where it is. */
function realPathOf(path: string): string {
  const real = tree().realPath(path);
  if (!isFolder(real)) return join(tree().realPath(dirname(path)), basename(path));
  // Throws for a folder that cannot be listed, since its owner cannot be determined.
  tree().list(real);
  return real;
}
