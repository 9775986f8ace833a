import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import type { Project } from "../model/project";
import { lines } from "../model/text";
import { findOwningProjectFile, readProject } from "../project/project-file";
import { engineAmong } from "./ancestors";
import type { Host } from "./host";

const VARIABLE = "SAFE_PROVIDERS_PROJECT_DIR";
const FIX = `set ${VARIABLE} to the absolute path of the folder that holds its Pulumi.yaml.`;

/** Pulumi tells a pack the project's name but not its folder, so each folder that could be it is checked by name. */
export async function findProject(host: Host): Promise<Told<Project>> {
  const name = host.env.PULUMI_NODEJS_PROJECT ?? "";
  const given = host.env[VARIABLE];
  const folders = given ? await foldersFor(given, host) : await workingFolders(host);
  const obstacles: string[] = [];
  for (const folder of folders) {
    const project = told(() => {
      const file = findOwningProjectFile(folder);
      return file === undefined ? undefined : readProject(file);
    });
    if (project instanceof CouldNotTell) obstacles.push(project.message);
    else if (project?.name === name) return project;
    else if (project && given) obstacles.push(`${project.file} is the project "${project.name}".`);
  }
  return new CouldNotTell(lines(describeMiss(name, given, host), ...obstacles.slice(0, 1), `Fix: ${FIX}`));
}

function describeMiss(name: string, given: string | undefined, { platform }: Host): string {
  if (given) return `${VARIABLE} is ${given}, which is not a folder of the project "${name}".`;
  const why = platform === "win32" ? " On Windows a policy pack cannot see which folder Pulumi runs in." : "";
  return `The folder of the project "${name}" was not found.${why}`;
}

/** A relative path was meant from the user's working folder, not the pack's. */
async function foldersFor(given: string, host: Host): Promise<string[]> {
  const folders = isAbsolute(given) ? [given] : (await workingFolders(host)).map((base) => resolve(base, given));
  return folders.filter((folder) => existsSync(folder));
}

/**
 * The candidate folders, most likely first. Only the `pulumi` process has certainly followed `--cwd`. Launchers run in
 * the pack's own folder and put it in PWD. That folder comes last, as it may be in another project's `node_modules`.
 */
async function workingFolders(host: Host): Promise<string[]> {
  const ancestors = await host.ancestors();
  const engine = engineAmong(ancestors);
  const others = [...ancestors.map(({ cwd }) => cwd), host.env.PWD ?? ""].filter(
    (folder) => isAbsolute(folder) && resolve(folder) !== host.packDir,
  );
  return [...new Set([...(engine ? [engine.cwd] : []), ...others, host.packDir])];
}
