import { proxyWarning } from "../doctor/proxy";
import { InputError } from "../files/input-error";
import type { ProjectFiles } from "../model/policy";
import { type Baseline, readBaseline } from "../waivers/baseline";
import { findProject } from "./find-project";
import type { Host } from "./host";
import { describeInternalError } from "./internal-error";

/** The program that is being deployed. In an audit it has nothing. */
export interface Program {
  readonly files?: ProjectFiles;
  /** Why there are no files, and what to do about it. */
  readonly notFound?: string;
  readonly baseline?: Baseline;
  /** Why the baseline could not be read. */
  readonly baselineError?: string;
}

/** Finds and analyses the program. It never rejects: a failure becomes `notFound`, which `unchecked-source` reports. */
export async function openProgram(host: Host): Promise<Program> {
  try {
    const search = await findProject(host);
    const project = "project" in search ? search.project : undefined;
    // Before the slow part, since a program behind such a proxy dies within a second.
    const warning = proxyWarning(host.env, project);
    if (warning !== undefined) host.print(warning);
    if (!("project" in search)) return search;
    const { loadProgram } = await import("../runner/gather");
    const files = await loadProgram(search.project);
    return { files, ...openBaseline(files.dir, host) };
  } catch (error) {
    if (error instanceof InputError) return { notFound: error.message };
    const cause = describeInternalError(error);
    const notFound = `An internal error (${cause}) stopped the reading of the program. Please report it as a bug.`;
    host.print(notFound);
    return { notFound };
  }
}

function openBaseline(dir: string, host: Host): Pick<Program, "baseline" | "baselineError"> {
  try {
    return { baseline: readBaseline(dir) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const baselineError = `The baseline cannot be read, so it waives nothing. ${error.message}`;
    host.print(`error: ${baselineError}`);
    return { baselineError };
  }
}
