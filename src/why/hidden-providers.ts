// Before 3.131 the CLI logs no step of a default provider. We read its new inputs from the update plan, and its old
// inputs from state.
import { createReadStream, existsSync } from "node:fs";
import { resolve } from "node:path";
import { streamingJson } from "../files/lazy-modules";
import { CouldNotTell } from "../model/could-not-tell";
import type { Properties } from "../model/resource";
import { providerPackage } from "../model/urn";
import { ExportParser } from "../state/export-format";
import { type Pulumi, runPulumi } from "../state/pulumi";
import type { Plan } from "./plan/plan";
import { inputsOf, urnIn } from "./plan/step";

interface ResourcePlan {
  readonly steps?: readonly string[];
  readonly goal?: {
    readonly type: string;
    readonly inputDiff?: { readonly adds?: Properties; readonly updates?: Properties; readonly deletes?: string[] };
  };
}

export async function hidesDefaultProviders(pulumi: Pulumi): Promise<boolean> {
  let version = "";
  // If this fails so does the preview, which then says why.
  await runPulumi(pulumi, ["version"], (chunk) => (version += chunk.toString())).catch(() => undefined);
  return Number(/^v?3\.(\d+)\./m.exec(version)?.[1]) < 131;
}

export async function addHiddenProviders(plan: Plan, planFile: string, pulumi: Pulumi, stack?: string): Promise<void> {
  const file = resolve(pulumi.cwd, planFile);
  const isWanted = [...plan.steps.values()].some(
    ({ op, oldProvider, newProvider }) =>
      op === "replace" &&
      ((oldProvider && !plan.oldProviders.has(urnIn(oldProvider))) ||
        (newProvider && !plan.newProviders.has(urnIn(newProvider)))),
  );
  // A preview that fails writes no plan.
  if (!isWanted || plan.errors.size > 0 || !existsSync(file)) return;
  const [planned, isRead] = await Promise.all([providersIn(file), addDeployed(plan, pulumi, stack)]);
  if (!isRead) return;
  for (const [urn, { steps, goal }] of planned) {
    if (plan.newProviders.has(urn)) continue;
    const { adds, updates, deletes = [] } = goal?.inputDiff ?? {};
    const changed = inputsOf({ inputs: { ...adds, ...updates } });
    const kept = Object.entries(plan.oldProviders.get(urn) ?? {}).filter(([key]) => !deletes.includes(key));
    plan.newProviders.set(urn, { ...Object.fromEntries(kept), ...changed });
    if (steps?.includes("update") || steps?.includes("replace"))
      plan.changedSettings.set(urn, [...Object.keys(changed), ...deletes]);
  }
}

async function providersIn(file: string): Promise<Map<string, ResourcePlan>> {
  const providers = new Map<string, ResourcePlan>();
  const parser = new (streamingJson().JSONParser)({ paths: ["$.resourcePlans.*"], keepStack: false });
  parser.onValue = ({ key, value }) => {
    const { goal } = value as ResourcePlan;
    if (goal && providerPackage(goal) !== undefined) providers.set(String(key), value as ResourcePlan);
  };
  for await (const chunk of createReadStream(file)) parser.write(chunk as Buffer);
  return providers;
}

/** False if state cannot be read. The cause then says that the plan does not show the provider. */
async function addDeployed(plan: Plan, pulumi: Pulumi, stack?: string): Promise<boolean> {
  const parser = new ExportParser((resource) => {
    if (providerPackage(resource) !== undefined && !resource.delete)
      plan.oldProviders.set(resource.urn, resource.inputs);
  });
  try {
    await runPulumi(pulumi, ["stack", "export", ...(stack ? ["--stack", stack] : [])], (chunk) => parser.write(chunk));
    parser.end();
    return true;
  } catch (error) {
    if (error instanceof CouldNotTell) return false;
    throw error;
  }
}
