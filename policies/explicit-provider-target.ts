import { type Told } from "../src/model/could-not-tell";
import type { EngineFinding } from "../src/model/finding";
import type { Policy, ProjectFiles, Run } from "../src/model/policy";
import type { StackConfig } from "../src/model/project";
import { type ProviderReference } from "../src/model/resource";
import type { Construction } from "../src/model/source";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { isGiven } from "../src/model/values";
import { fallbackVariable, targetOf } from "../src/providers";
import { IDENTITIES } from "../src/providers/aws/identities";
import type { Target } from "../src/providers/target";
import { constructionsOf, engineSubject, providersIn, sourceSubject } from "./shared/constructions";
import { mayComeFromEsc } from "./shared/environments";
import { leavesClusterOpen } from "./shared/kubeconfig";
import { isSparedByItsResources, judgeLeftOver, mayHaveLeftOver, providerDue } from "./shared/own-project";
import { isDefaultProvider } from "./shared/providers";
import { describe, quote } from "./shared/wording";

export const explicitProviderTarget: Policy<"explicit-provider-target"> = {
  name: "explicit-provider-target",
  displayName: "Explicit providers are given a target",
  description: "An explicit provider should be given its account, project, subscription, cluster or owner.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "aws", "gcp", "azure", "kubernetes", "github"],
  remediation: "Pass the provider the target that its resources are in. It inherits nothing from the stack's config.",
  needs: ["source", "stacks"],

  checkResource(resource, run) {
    const provider = providerDue(resource, run);
    return provider ? inEngine(provider, run) : [];
  },

  awaitsStack: mayHaveLeftOver,
  checkStack: (resources, run) => judgeLeftOver(resources, (provider) => inEngine(provider, run)),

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
  const twins = constructionsOf(provider, run);
  if (twins.some(mapsVariables)) return [];

  const { props } = provider;
  // An SDK copies some variables into the inputs, and then only the source shows that the program gave no value.
  const isCopied = (key: string): boolean =>
    twins.length > 0 && twins.every(({ inputs }) => inputs.complete && !inputs.given.includes(key));
  const inputs = {
    has: (key: string) => isGiven(props[key]) && !(run.stack && isCopied(key) && isInEnvironment(props[key], run)),
    kubeconfigIsOpen: leavesClusterOpen(props.kubeconfig),
  };
  const what = `The ${pulumiPackage} provider ${quote(provider.name)}`;
  const message = target
    ? withoutTarget(what, target, inputs, fallbackVariable(target, run))
    : run.stack && withoutIdentity(what, pulumiPackage, inputs, run.stack);
  if (!message) return [];
  const doubt = target && mayComeFromEsc(target, run);
  return doubt ?? [{ urn: provider.urn, message, subject: engineSubject(provider, run) }];
}

function inSource(made: Construction, { source, stacks }: ProjectFiles): string | undefined {
  if (!made.package || !made.inputs.complete || mapsVariables(made)) return undefined;
  const inputs = {
    has: (key: string) => made.inputs.given.includes(key),
    kubeconfigIsOpen: made.providerInputs?.kubeconfig?.shape === "path",
  };
  const target = targetOf(made.package);
  if (target) return isSparedByItsResources(made, source) ? undefined : withoutTarget(describe(made), target, inputs);
  const messages = stacks.map((stack) => withoutIdentity(describe(made), made.package ?? "", inputs, stack));
  return made.reachable ? messages.find(Boolean) : undefined;
}

/** `envVarMappings` feeds the provider from variables that the program chose. */
function mapsVariables({ options }: Construction): boolean {
  return options.given.includes("envVarMappings");
}

function isInEnvironment(value: unknown, { env }: Run): boolean {
  return Object.values(env).includes(value as string);
}

function withoutTarget(provider: string, target: Target, inputs: Inputs, variable?: string): string | undefined {
  if ([target.key, ...(target.alternatives ?? [])].some(inputs.has)) return undefined;
  // A program that identifies the cluster has most likely written the file for it.
  if (inputs.has("kubeconfig") && (!inputs.kubeconfigIsOpen || inputs.has("clusterIdentifier"))) return undefined;
  const given = inputs.has("kubeconfig") ? "a kubeconfig that pins no cluster, and no" : "no";
  return lines(
    `${provider} is given ${given} ${target.noun}, so it takes one from whoever runs Pulumi${variable ? ` (here, from ${variable})` : ""}.`,
    "On a machine where that differs, Pulumi creates, changes and deletes resources in the wrong place.",
    `Fix: pass it \`${target.key}\`. An explicit provider does not read ${target.package}:${target.key} from the stack's config.`,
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
    "First see in `pulumi stack export` which account its resources are in. A change of account leaves them behind there.",
  );
}
