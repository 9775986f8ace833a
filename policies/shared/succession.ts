import { CouldNotTell } from "../../src/model/could-not-tell";
import type { DeployedProvider } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import type { ProviderReference } from "../../src/model/resource";
import { packageNamed } from "../../src/providers";
import { asReference, shellOf } from "../../src/providers/deployed-provider";
import type { Succession } from "../../src/providers/target";

/** Without `provider`, this describes a refresh or destroy, where the deployed provider keeps its resources. */
export function successionOf(old: DeployedProvider, provider: ProviderReference | undefined, run: Run): Succession {
  const handover = run.handover(old, provider);
  return {
    old,
    provider: provider ?? asReference(old),
    handover,
    shell: shellOf(old, run),
    stack: run.stack?.fullName,
  };
}

/** The inputs for which the provider is replaced: by its plugin's answer, or else by what we know of the package. */
export function replacingInputsOf(succession: Succession): readonly string[] {
  const { old, handover } = succession;
  if (!(handover.replacingInputs instanceof CouldNotTell)) return handover.replacingInputs;
  return old.parameterization ? [] : (packageNamed(old.package)?.replacingInputs?.(succession) ?? []);
}

/** Whether the engine replaces each resource that passes from the old provider to the new one. */
export function replacesResources(succession: Succession): boolean {
  return succession.handover.isReplacedByCli || replacingInputsOf(succession).length > 0;
}
