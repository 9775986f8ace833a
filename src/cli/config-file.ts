import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { policies } from "../../policies";
import { CONFIG_FILE_NAME, defaultConfig, readConfig } from "../config/config";
import { displayPath } from "../files/paths";

/** The config that `--config` names, or else the nearest one, or else the defaults. */
export function loadConfig(file = nearestConfig(process.cwd())): ReturnType<typeof readConfig> {
  return file === undefined ? { config: defaultConfig(policies), problems: [] } : readConfig(file, policies);
}

/** A broken link counts as found, so that it gives an error and not the defaults. */
export function nearestConfig(dir: string): string | undefined {
  const file = join(dir, CONFIG_FILE_NAME);
  if (lstatSync(file, { throwIfNoEntry: false })) return displayPath(file);
  return dirname(dir) === dir ? undefined : nearestConfig(dirname(dir));
}
