import { fallbackVariable, isKubeconfigContent, targetOf, TARGETS } from "../src/knowledge/placement";
import type { Target } from "../src/model/place";
import type { FilesContext, Policy } from "../src/model/policy";
import type { StackFile } from "../src/model/project";
import { lines } from "../src/model/text";
import { isGiven } from "../src/model/values";
import { pinCommand } from "./shared/commands";
import { deployedFix } from "./shared/deployed-fix";
import { isDefaultProvider, providerPackage } from "./shared/providers";
import { stacksLacking, stackSubject } from "./shared/stack-files";
import { quote } from "./shared/wording";

export const defaultProviderTarget: Policy<"default-provider-target"> = {
  name: "default-provider-target",
  displayName: "Default providers have a target in stack config",
  description: "A default provider should take its project, subscription or cluster from the stack's config.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "gcp", "azure", "kubernetes"],
  remediation:
    "Set the GCP project, Azure subscription or Kubernetes context that the stack is deployed in, in its config.",
  needs: ["source", "stacks", "state"],

  checkResource(provider, run) {
    const target = targetOf(providerPackage(provider));
    if (!target || !isDefaultProvider(provider, run)) return [];
    // Props may hold the shell's value, so they count only in an audit, which has nothing better.
    const isSet = (key: string): boolean =>
      run.stack?.config.has(`${target.package}:${key}`) ?? isGiven(provider.props[key]);
    if ([target.key, ...target.alternatives].some(isSet)) return [];
    if (isSet("kubeconfig") && isKubeconfigContent(provider.props.kubeconfig)) return [];
    const variable = fallbackVariable(target, run);
    const subject = run.stack && stackSubject(target, run.stack.name);
    return [{ urn: provider.urn, message: message(target, { variable, fix: deployedFix(target, run) }), subject }];
  },

  checkFiles: (files, context) =>
    TARGETS.flatMap((target) =>
      stacksLacking(target, files, context, {
        excused: (stack) =>
          target.alternatives.some((key) => stack.config.has(`${target.package}:${key}`)) ||
          mayHoldKubeconfig(target, stack, context),
        message: ({ name }) => message(target, { stack: name }),
      }),
    ),
};

function mayHoldKubeconfig(target: Target, { name, config, location }: StackFile, context: FilesContext): boolean {
  const key = `${target.package}:kubeconfig`;
  if (!config.has(key) || config.isPath?.(key)) return false;
  const message = `Stack ${quote(name)} sets ${key} and no context. Only a preview can tell whether that pins a cluster.`;
  context.note({ message, location });
  return true;
}

function message(
  target: Target,
  { variable, stack, fix }: { variable?: string; stack?: string; fix?: string },
): string {
  const the = stack === undefined ? "The" : `In stack ${quote(stack)}, the`;
  const here = variable ? ` (here, from ${variable})` : "";
  return lines(
    `${the} default ${target.package} provider takes its ${target.noun} from whoever runs Pulumi${here}.`,
    "On a machine where that differs, Pulumi creates, changes and deletes resources in the wrong place.",
    fix ??
      lines(
        `Fix: ${pinCommand(target, stack)}`,
        `Any other ${target.noun} can replace the resources, so preview before you update.`,
      ),
  );
}
