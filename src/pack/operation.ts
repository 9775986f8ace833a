// Pulumi does not tell a pack the operation, so it is read from the CLI's command line.
import { PulumiArguments } from "../launch/arguments";
import type { Environment } from "../model/policy";

/**
 * Whether these arguments of `pulumi` ask for an operation that creates, changes and replaces no resource. Under
 * `--run-program` such an operation consults the packs that Pulumi Cloud requires. A stack with a delete hook cannot be
 * destroyed without that flag, so a mandatory finding on a resource would trap it.
 */
export function isDestroyOrRefresh(args: readonly string[]): boolean {
  const { command } = new PulumiArguments(args);
  return command === "destroy" || command === "refresh";
}

/** Whether the engine may use the providers in state before any policy sees a resource. True if `args` are unknown. */
export function mayRefreshFirst(
  args: readonly string[] | undefined,
  env: Environment,
  refreshesAlways: boolean,
): boolean {
  if (args === undefined || isDestroyOrRefresh(args)) return true;
  const fromVariable = env.PULUMI_OPTION_REFRESH ? [`--refresh=${env.PULUMI_OPTION_REFRESH}`] : [];
  return new PulumiArguments([`--refresh=${refreshesAlways}`, ...fromVariable, ...args]).has("refresh");
}
