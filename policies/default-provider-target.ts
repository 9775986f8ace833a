import { isProjectNumber } from "../src/knowledge/gcp-projects";
import { stackFlag } from "../src/model/commands";
import type { Told } from "../src/model/could-not-tell";
import type { EngineFinding, FileFinding } from "../src/model/finding";
import { configKey } from "../src/model/place";
import type { FilesContext, Policy, ProjectFiles, Run } from "../src/model/policy";
import type { StackFile } from "../src/model/project";
import type { ProviderReference } from "../src/model/resource";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { isGiven } from "../src/model/values";
import { AWS_ACCOUNTS, fallbackVariable, targetOf, TARGETS } from "../src/providers";
import type { Target } from "../src/providers/target";
import { pinCommand } from "./shared/commands";
import { userOfDefaultProvider } from "./shared/default-provider-use";
import { deployedFix } from "./shared/deployed-fix";
import { mayComeFromEsc } from "./shared/environments";
import { leavesClusterOpen } from "./shared/kubeconfig";
import { projectNumberMessage } from "./shared/misread-targets";
import { checkLeftOver, mayHaveLeftOver, providerDue } from "./shared/own-project";
import { isDefaultProvider } from "./shared/providers";
import { stacksLacking, stackSubject } from "./shared/stack-files";
import { quote } from "./shared/wording";

const GCP_PROJECT = targetOf("gcp") as Target;

type Own = { requireAwsAccount: boolean };

export const defaultProviderTarget: Policy<"default-provider-target", Own> = {
  name: "default-provider-target",
  displayName: "Default providers have a target in stack config",
  description: "A default provider should take its project, subscription, cluster or owner from the stack's config.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "gcp", "azure", "kubernetes", "github"],
  remediation:
    "Set the GCP project, Azure subscription, Kubernetes context or GitHub owner that the stack is deployed in, in its config.",
  needs: ["source", "stacks", "state"],
  options: {
    requireAwsAccount: {
      type: "boolean",
      default: false,
      description:
        "Whether a default AWS provider needs `allowedAccountIds`, or a role to assume, in the stack's config.",
    },
  },

  checkResource(resource, run) {
    const provider = providerDue(resource, run);
    return provider ? inEngine(provider, run) : [];
  },
  awaitsStack: mayHaveLeftOver,
  checkStack: (resources, run) => checkLeftOver(resources, (provider) => inEngine(provider, run)),

  checkFiles: (files, context) => [
    ...stacksWithProjectNumber(files),
    ...targetsUnder(context.options).flatMap((target) =>
      stacksLacking(target, files, context, {
        excused: (stack) =>
          target.alternatives?.some((key) => stack.config.has(`${target.package}:${key}`)) ||
          mayHoldKubeconfig(target, stack, context),
        message: ({ name }) => message(target, { stack: name }),
      }),
    ),
  ],
};

function targetsUnder({ requireAwsAccount }: Own): readonly Target[] {
  return requireAwsAccount ? [...TARGETS, ...AWS_ACCOUNTS] : TARGETS;
}

function inEngine(provider: ProviderReference, run: Run<Own>): Told<EngineFinding[]> {
  const target = targetsUnder(run.options).find((each) => each.package === providerPackage(provider));
  if (!target || !isDefaultProvider(provider, run)) return [];
  const subject = run.stack && stackSubject(target, run.stack.name);
  // Each version of the package has a default provider, and one line of config pins them all.
  const group = configKey(target);
  if (target === GCP_PROJECT && isProjectNumber((run.stack?.config.placeInputs("gcp") ?? provider.props).project)) {
    return [{ urn: provider.urn, message: byNumber("The", run.stack?.fullName), subject, group }];
  }
  // The inputs may hold a value from the shell, so they count only in an audit, which has no stack config.
  const isSet = (key: string): boolean =>
    run.stack?.config.has(`${target.package}:${key}`) ?? isGiven(provider.props[key]);
  if ([target.key, ...(target.alternatives ?? [])].some(isSet)) return [];
  if (isSet("kubeconfig") && !leavesClusterOpen(provider.props.kubeconfig)) return [];
  const doubt = mayComeFromEsc(target, run);
  if (doubt) return doubt;
  const variable = fallbackVariable(target, run);
  return [{ urn: provider.urn, message: message(target, { variable, fix: deployedFix(target, run) }), subject, group }];
}

function stacksWithProjectNumber({ stacks, source }: ProjectFiles): FileFinding[] {
  const numbered = stacks.filter(
    ({ config }) => isProjectNumber(config.placeInputs("gcp").project) && !config.disablesDefaultProvider("gcp"),
  );
  if (numbered.length === 0 || !userOfDefaultProvider(source, "gcp")) return [];
  return numbered.map(({ name, location }) => ({
    message: byNumber(`In stack ${quote(name)}, the`, name),
    location,
    identity: "gcp:project as a number",
    subject: stackSubject(GCP_PROJECT, name),
  }));
}

function byNumber(the: string, stack: string | undefined): string {
  return projectNumberMessage(
    `${the} default gcp provider`,
    `pulumi config set gcp:project <the project ID>${stackFlag(stack)}`,
  );
}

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
        target.kind === "account"
          ? "That replaces nothing. The provider then refuses the credentials of any other account."
          : `Any other ${target.noun} can replace the resources, so preview before you update.`,
      ),
  );
}
