import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import rcompare from "semver/functions/rcompare";
import valid from "semver/functions/valid";
import { isFile, isFolder } from "../../files/folders";
import { CouldNotTell, type Told } from "../../model/could-not-tell";
import type { Environment } from "../../model/policy";
import type { ProjectPlugin } from "../../model/project";
import type { Pulumi } from "../../state/pulumi";

/** Where the engine looks for plugins. */
export interface PluginSources {
  /** The engine's own CLI and environment. */
  readonly pulumi: Pulumi;
  readonly projectPlugins: readonly ProjectPlugin[];
}

/** The plugins that come with the CLI, and serve dynamic providers. */
const BUNDLED = ["pulumi-nodejs", "pulumi-python"];
const EXTENSIONS = process.platform === "win32" ? [".exe", ".cmd"] : [""];

/** The command that starts a provider's plugin. The order is the engine's: the project, PATH, the CLI's folder, the cache. */
export function findPlugin(name: string, version: string | undefined, sources: PluginSources): Told<string[]> {
  const { executable, env } = sources.pulumi;
  const file = `pulumi-resource-${name}`;
  const executableIn = (dir: string): string | undefined =>
    EXTENSIONS.map((extension) => join(dir, file + extension)).find(isFile);
  const commandIn = (dir: string): string[] => {
    const found = executableIn(dir);
    // A plugin that is only source code and a PulumiPlugin.yaml needs its language's host.
    return found ? [found] : [executable, "plugin", "run", join(dir, file), "--"];
  };

  const fits = (own: ProjectPlugin): boolean => !own.version || !version || valid(own.version) === valid(version);
  const ofProject = sources.projectPlugins.find((own) => own.name === name && fits(own));
  if (ofProject) return commandIn(ofProject.dir);

  const ambient = /^(?:1|true)$/i.test(env.PULUMI_IGNORE_AMBIENT_PLUGINS ?? "") ? "" : (env.PATH ?? env.Path ?? "");
  const bundled = BUNDLED.includes(name) && isAbsolute(executable) ? [dirname(realpathSync(executable))] : [];
  const found = [...ambient.split(delimiter).filter(isAbsolute), ...bundled].map(executableIn).find(Boolean);
  if (found) return [found];

  const cached = cacheFolderOf(name, version, env);
  return cached
    ? commandIn(cached)
    : new CouldNotTell("it was not found in the project, on PATH or in the plugin cache");
}

/** Without a version the engine takes the newest. A `.partial` file beside a folder marks an interrupted download. */
function cacheFolderOf(name: string, version: string | undefined, env: Environment): string | undefined {
  const cache = join(env.PULUMI_HOME || join(env.HOME ?? homedir(), ".pulumi"), "plugins");
  const prefix = `resource-${name}-v`;
  const versions = (isFolder(cache) ? readdirSync(cache) : [])
    .filter(
      (entry) =>
        entry.startsWith(prefix) && isFolder(join(cache, entry)) && !existsSync(join(cache, `${entry}.partial`)),
    )
    .map((entry) => entry.slice(prefix.length))
    .filter((each) => valid(each) !== null && (version === undefined || valid(each) === valid(version)));
  const [newest] = versions.sort(rcompare);
  return newest === undefined ? undefined : join(cache, prefix + newest);
}
