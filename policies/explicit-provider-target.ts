import { isProjectNumber } from "../src/knowledge/gcp-projects";
import { type Told } from "../src/model/could-not-tell";
import type { EngineFinding } from "../src/model/finding";
import type { Policy, ProjectFiles, Run } from "../src/model/policy";
import type { PinnedVersion, StackConfig } from "../src/model/project";
import { type ProviderReference } from "../src/model/resource";
import type { Construction } from "../src/model/source";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { isGiven } from "../src/model/values";
import { fallbackVariable, targetOf } from "../src/providers";
import { IDENTITIES } from "../src/providers/aws/identities";
import type { Target } from "../src/providers/target";
import { constructionsOf, engineSubject, holdsOnlySometimes, providersIn, sourceSubject } from "./shared/constructions";
import { mayComeFromEsc } from "./shared/environments";
import { leavesClusterOpen } from "./shared/kubeconfig";
import {
  droppedRoleMessage,
  hasOnlyAssumeRole,
  projectNumberMessage,
  WITHOUT_ASSUME_ROLE,
} from "./shared/misread-targets";
import { isSparedByItsResources, checkLeftOver, mayHaveLeftOver, providerDue } from "./shared/own-project";
import { isDefaultProvider } from "./shared/providers";
import { inRange, isSurelyIn, versionOf } from "./shared/versions";
import { describe, quote } from "./shared/wording";

const PASS_THE_ID = "pass it the project's ID as `project`.";

export const explicitProviderTarget: Policy<"explicit-provider-target"> = {
  name: "explicit-provider-target",
  displayName: "Explicit providers are given a target",
  description: "An explicit provider should be given its account, project, subscription, cluster or owner.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "aws", "gcp", "azure", "kubernetes", "github"],
  remediation: "Pass the provider the target that its resources are in. It inherits nothing from the stack's config.",
  needs: ["source", "stacks", "versions"],

  checkResource(resource, run) {
    const provider = providerDue(resource, run);
    return provider ? inEngine(provider, run) : [];
  },

  awaitsStack: mayHaveLeftOver,
  checkStack: (resources, run) => checkLeftOver(resources, (provider) => inEngine(provider, run)),

  checkFiles: (files) =>
    providersIn(files.source).flatMap((made) => {
      const message = inSource(made, files);
      return message
        ? { message, location: made.location, identity: describe(made), subject: sourceSubject(made) }
        : [];
    }),
};

/** What the engine or the source shows of a provider's inputs. */
interface Inputs {
  readonly has: (key: string) => boolean;
  readonly kubeconfigIsOpen: boolean;
}

function inEngine(provider: ProviderReference, run: Run): Told<EngineFinding[]> {
  const pulumiPackage = providerPackage(provider) ?? "";
  const target = targetOf(pulumiPackage);
  if ((!target && !IDENTITIES.packages.includes(pulumiPackage)) || isDefaultProvider(provider, run)) return [];
  const constructions = constructionsOf(provider, run);
  if (constructions.some(mapsVariables)) return [];

  const { props } = provider;
  // An SDK copies some variables into the inputs, and then only the source shows that the program gave no value.
  const isCopied = (key: string): boolean =>
    constructions.length > 0 && constructions.every(({ inputs }) => inputs.complete && !inputs.given.includes(key));
  const inputs = {
    has: (key: string) => isGiven(props[key]) && !(run.stack && isCopied(key) && isInEnvironment(props[key], run)),
    kubeconfigIsOpen: leavesClusterOpen(props.kubeconfig),
  };
  const what = `The ${pulumiPackage} provider ${quote(provider.name)}`;
  const subject = engineSubject(provider, run);
  const version = versionOf(provider);
  // The SDK drops a key that it does not know, so only the source shows `assumeRole`.
  if (
    constructions.length > 0 &&
    constructions.every(hasOnlyAssumeRole) &&
    version &&
    inRange(version, WITHOUT_ASSUME_ROLE)
  ) {
    return [{ urn: provider.urn, message: droppedRoleMessage(what), subject }];
  }
  if (pulumiPackage === "gcp" && inputs.has("project") && isProjectNumber(props.project)) {
    return [{ urn: provider.urn, message: projectNumberMessage(what, PASS_THE_ID), subject }];
  }
  const message = target
    ? withoutTarget(what, target, inputs, fallbackVariable(target, run))
    : run.stack && withoutIdentity(what, pulumiPackage, inputs, run.stack);
  if (!message) return [];
  const doubt = target && mayComeFromEsc(target, run);
  return doubt ?? [{ urn: provider.urn, message, subject }];
}

function inSource(made: Construction, { source, stacks, versions }: ProjectFiles): string | undefined {
  if (!made.package || mapsVariables(made)) return undefined;
  const what = describe(made);
  if (hasOnlyAssumeRole(made) && runsWithoutAssumeRole(made, versions)) return droppedRoleMessage(what);
  const inputsWith = (keys: readonly string[]): Inputs => ({
    has: (key) => keys.includes(key),
    kubeconfigIsOpen: made.providerInputs?.kubeconfig?.shape === "path",
  });
  const target = targetOf(made.package);
  if (!target) {
    if (!made.inputs.complete || !made.reachable) return undefined;
    const inputs = inputsWith(made.inputs.given);
    return stacks.map((stack) => withoutIdentity(what, made.package ?? "", inputs, stack)).find(Boolean);
  }
  if (isSparedByItsResources(made, source)) return undefined;
  if (made.package === "gcp" && made.providerInputs?.project?.shape === "number") {
    return projectNumberMessage(what, PASS_THE_ID);
  }
  if (holdsOnlySometimes(made, (keys) => hasTarget(target, inputsWith(keys)))) return onlySometimes(what, target);
  return made.inputs.complete ? withoutTarget(what, target, inputsWith(made.inputs.given)) : undefined;
}

function runsWithoutAssumeRole(made: Construction, versions: readonly PinnedVersion[]): boolean {
  if (made.versionOption) return inRange(made.versionOption, WITHOUT_ASSUME_ROLE);
  const pins = versions.filter((pin) => pin.package === "aws");
  return pins.length > 0 && pins.every((pin) => isSurelyIn(pin, WITHOUT_ASSUME_ROLE));
}

/** `envVarMappings` feeds the provider from variables that the program chose. */
function mapsVariables({ options }: Construction): boolean {
  return options.given.includes("envVarMappings");
}

function isInEnvironment(value: unknown, { env }: Run): boolean {
  return Object.values(env).includes(value as string);
}

function hasTarget(target: Target, inputs: Inputs): boolean {
  if ([target.key, ...(target.alternatives ?? [])].some(inputs.has)) return true;
  // A kubeconfig path counts if there is a clusterIdentifier: the program has most likely written that file itself.
  return inputs.has("kubeconfig") && (!inputs.kubeconfigIsOpen || inputs.has("clusterIdentifier"));
}

function withoutTarget(provider: string, target: Target, inputs: Inputs, variable?: string): string | undefined {
  if (hasTarget(target, inputs)) return undefined;
  const given = inputs.has("kubeconfig") ? "a kubeconfig that pins no cluster, and no" : "no";
  return lines(
    `${provider} is given ${given} ${target.noun}, so it takes one from whoever runs Pulumi${variable ? ` (here, from ${variable})` : ""}.`,
    harmAndFix(target, `pass it \`${target.key}\``),
  );
}

function onlySometimes(provider: string, target: Target): string {
  return lines(
    `${provider} is given its ${target.noun} only under a condition. Otherwise it takes one from whoever runs Pulumi.`,
    harmAndFix(target, `pass it \`${target.key}\` on every branch, or stop the program where there is none`),
  );
}

function harmAndFix(target: Target, fix: string): string {
  return lines(
    "On a machine where that differs, Pulumi creates, changes and deletes resources in the wrong place.",
    `Fix: ${fix}. An explicit provider does not read ${target.package}:${target.key} from the stack's config.`,
    `Use the ${target.noun} that its resources are in. Any other can replace them, so preview before you update.`,
  );
}

function withoutIdentity(
  provider: string,
  pulumiPackage: string,
  inputs: Inputs,
  stack: { readonly name: string; readonly config: StackConfig },
): string | undefined {
  if (!IDENTITIES.packages.includes(pulumiPackage) || IDENTITIES.settling.some(inputs.has)) return undefined;
  const key = IDENTITIES.profileOrRole.find((each) => stack.config.has(`${pulumiPackage}:${each}`));
  if (key === undefined) return undefined;
  return lines(
    `${provider} is given no profile or role, and does not inherit ${pulumiPackage}:${key} from the config of stack ${quote(stack.name)}.`,
    "It uses the credentials of whoever runs Pulumi, which may be for another account than the rest of the stack.",
    `Fix: read ${pulumiPackage}:${key} from config and pass it as \`${key}\`, or pass \`allowedAccountIds\`.`,
    "First check in `pulumi stack export` which account its resources are in. A change of account leaves them behind there.",
  );
}
