import { tmpdir } from "node:os";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedStack } from "../model/deployed";
import type { Environment } from "../model/policy";
import type { Project } from "../model/project";
import { type Pulumi, TIMEOUT_VARIABLE } from "../state/pulumi";
import { readToCompare } from "../state/read-to-compare";
import { engineAmong } from "./ancestors";
import type { Host } from "./host";

/** A self-managed backend gives every stack this organisation. */
const NO_ORGANIZATION = "organization";

/** The stack's name as a user would give it to `--stack`. */
export function stackNameFor(env: Environment, stack: string): string {
  const organization = env.PULUMI_NODEJS_ORGANIZATION;
  return !organization || organization === NO_ORGANIZATION || stack.includes("/") ? stack : `${organization}/${stack}`;
}

/** The same CLI that runs the pack, with the same login. Automation API's CLI may not be on PATH. */
export async function enginePulumi(host: Host, project: Told<Project>): Promise<Pulumi> {
  const engine = engineAmong(await host.ancestors());
  // The pack's own folder may lie inside another project, whose Pulumi.yaml would then choose the backend.
  const cwd = project instanceof CouldNotTell ? (engine?.cwd ?? tmpdir()) : project.dir;
  return { executable: engine?.executable ?? "pulumi", cwd, env: engineEnvironment(host.env, engine?.env) };
}

/**
 * The pack's environment includes the variables that ESC sets for the stack, which the engine did not log in with. A
 * child `pulumi` would store such a PULUMI_ACCESS_TOKEN as the user's login. Where the engine's own environment is not
 * known, the token is left out: the engine has stored the one that it uses.
 */
function engineEnvironment(own: Environment, engine: Environment | undefined): Environment {
  if (!engine) return { ...own, PULUMI_ACCESS_TOKEN: undefined };
  return { ...engine, [TIMEOUT_VARIABLE]: own[TIMEOUT_VARIABLE] };
}

/** Exports the stack that is being deployed. */
export async function readDeployed(host: Host, project: Told<Project>): Promise<Told<DeployedStack>> {
  const { env } = host;
  const name = env.PULUMI_NODEJS_STACK?.split("/").at(-1);
  const stack = `${env.PULUMI_NODEJS_ORGANIZATION || NO_ORGANIZATION}/${env.PULUMI_NODEJS_PROJECT}/${name}`;
  const state = await readToCompare(await enginePulumi(host, project), stack, host.readState);
  if (!(state instanceof CouldNotTell && project instanceof CouldNotTell)) return state;
  const hint =
    "The project's folder, whose Pulumi.yaml may name the backend, was not found. Set SAFE_PROVIDERS_PROJECT_DIR to it";
  return new CouldNotTell(`${state.message}. ${hint}`);
}
