import { onlyOf } from "../../model/collections";
import { stackFlag } from "../../model/commands";
import { quote } from "../../model/text";
import { hasDefaultProviderUrn } from "../../model/urn";
import { isGiven } from "../../model/values";
import { isBareWord, restoreInputs } from "../restore";
import type { Succession } from "../target";
import { CLUSTER_INPUTS, CONNECTION_INPUTS } from "./cluster";
import { isInline, kubeconfigOf, select } from "./kubeconfig";

const FIND_IT = "`safe-providers pin --all-contexts` finds it";

export function wayBack(succession: Succession): string {
  const { old, provider, handover, stack } = succession;
  const changed = CLUSTER_INPUTS.filter((key) =>
    [...handover.changedInputs, ...handover.encryptedInputs].includes(key),
  );
  if (changed.length === 0) return shellFix(succession);
  const isFirstPin = changed.join() === "context" && !isGiven(old.inputs.context) && !isInline(old.inputs.kubeconfig);
  if (!isFirstPin) return restoreInputs(succession, changed, CONNECTION_INPUTS);
  // Removing the wrong pin would leave the cluster to the current context, which may be wrong too.
  const context = onlyOtherContext(succession);
  if (!context) return `name the context of the cluster that they are in. With the setting removed, ${FIND_IT}.`;
  return hasDefaultProviderUrn(provider)
    ? `run: pulumi config set kubernetes:context ${context}${stackFlag(stack)}`
    : `give the provider ${quote(provider.name)} context: "${context}".`;
}

/** For a provider whose inputs are as deployed, so that the kubeconfig has changed under it. */
export function shellFix(succession: Succession): string {
  const { props } = succession.provider;
  const key = ["cluster", "context"].find((each) => isGiven(props[each]));
  if (key) return `make the ${key} of that name in the kubeconfig lead to the cluster that they are in.`;
  const context = onlyOtherContext(succession);
  const isPathShown = isBareWord(props.kubeconfig) && !succession.provider.isSecret("kubeconfig");
  if (!context || (isGiven(props.kubeconfig) && !isPathShown)) {
    return `switch the kubeconfig's current context to the cluster that they are in. If there is such a context, ${FIND_IT}.`;
  }
  return `run: kubectl config use-context ${context}${isPathShown ? ` --kubeconfig ${props.kubeconfig as string}` : ""}`;
}

/** The context to try, where all but one lead to the cluster that lacks the objects. The next run checks it. */
function onlyOtherContext({ provider: { props }, shell }: Succession): string | undefined {
  const config = kubeconfigOf(props, shell);
  const { server } = select(config, props);
  const names = [...(config?.contexts.keys() ?? [])];
  const other = onlyOf(names.filter((context) => select(config, { context }).server !== server));
  return isBareWord(other) ? other : undefined;
}
