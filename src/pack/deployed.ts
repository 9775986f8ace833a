import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedStack } from "../model/deployed";
import type { Environment } from "../model/policy";
import type { Project } from "../model/project";
import { engineAmong } from "./ancestors";
import type { Host } from "./host";

/** A self-managed backend gives every stack this organisation. */
const NO_ORGANIZATION = "organization";

/** What CLIs say of a name with a project in it, on a backend from before 3.61 that has none. */
const NAME_REFUSED = /stack names? (?:may only contain|is limited|are limited)/;

/** The stack's name as a user would give it to `--stack`. */
export function stackNameFor(env: Environment, stack: string): string {
  const organization = env.PULUMI_NODEJS_ORGANIZATION;
  return !organization || organization === NO_ORGANIZATION || stack.includes("/") ? stack : `${organization}/${stack}`;
}

/** Exports the stack that is being deployed, with the very CLI that deploys it: Automation API's may not be on PATH. */
export async function readDeployed(host: Host, project: Told<Project>): Promise<Told<DeployedStack>> {
  const { env } = host;
  // Another folder could lead to another backend, and to a stack of the same name there.
  if (project instanceof CouldNotTell && !env.PULUMI_BACKEND_URL) {
    return new CouldNotTell(
      "the project's folder, whose Pulumi.yaml may name the backend, was not found. Set SAFE_PROVIDERS_PROJECT_DIR to it",
    );
  }
  const engine = engineAmong(await host.ancestors());
  const cwd = project instanceof CouldNotTell ? (engine?.cwd ?? host.packDir) : project.dir;
  const name = env.PULUMI_NODEJS_STACK?.split("/").at(-1);
  const stack = `${env.PULUMI_NODEJS_ORGANIZATION || NO_ORGANIZATION}/${env.PULUMI_NODEJS_PROJECT}/${name}`;
  const state = await host.readState({ executable: engine?.executable ?? "pulumi", cwd, env }, stack);
  if (!(state instanceof CouldNotTell) || !NAME_REFUSED.test(state.message)) return state;
  return new CouldNotTell("this backend has no project in its stack names. `pulumi state upgrade` converts it");
}
