import { CLUSTER_TOKENS, type Expiring, EXPIRING_INPUTS, issuerOfUser } from "../src/knowledge/expiring-credentials";
import { holdsStringifiedOutput } from "../src/knowledge/stringified-outputs";
import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles, Run } from "../src/model/policy";
import { type ProviderReference, UNKNOWN } from "../src/model/resource";
import type { Construction } from "../src/model/source";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { isGiven } from "../src/model/values";
import { InputReader } from "../src/providers/inputs";
import { constructionsOf, engineSubject, providersIn, sourceSubject } from "./shared/constructions";
import { kubeconfigUsers } from "./shared/kubeconfig";
import { isDefaultProvider } from "./shared/providers";
import { stackSubject } from "./shared/stack-files";
import { describe, quote } from "./shared/wording";

export const providerExpiringCredentials: Policy<"provider-expiring-credentials"> = {
  name: "provider-expiring-credentials",
  displayName: "Providers hold no short-lived tokens",
  description: "A provider's inputs should not hold a token that expires.",
  level: "advisory",
  severity: "medium",
  tags: ["providers", "credentials", "refresh", "destroy"],
  remediation: "Let the provider get a fresh token on each run: from the environment, a role, a file or an exec user.",
  needs: ["source", "stacks"],

  checkResource(provider, run) {
    const pulumiPackage = providerPackage(provider);
    if (pulumiPackage === undefined) return [];
    return inProps(provider, pulumiPackage, run).map((token) => {
      const isDefault = isDefaultProvider(provider, run);
      const holder = isDefault
        ? `The default ${pulumiPackage} provider`
        : `The ${pulumiPackage} provider ${quote(provider.name)}`;
      const inConfig = run.stack && stackSubject({ package: pulumiPackage, key: token.key }, run.stack.name);
      const subject = isDefault ? inConfig : engineSubject(provider, run);
      return { urn: provider.urn, message: message(holder, token, isDefault), subject };
    });
  },

  checkFiles: (files) => [
    ...providersIn(files.source).flatMap((made) =>
      inSource(made).map((token) => ({
        message: message(describe(made), token, false),
        location: made.location,
        identity: `${describe(made)} ${token.key}`,
        subject: sourceSubject(made),
      })),
    ),
    ...inStackFiles(files),
  ],
};

type Token = Expiring & { readonly key: string };

function inProps(provider: ProviderReference, pulumiPackage: string, run: Run): Token[] {
  const { props } = provider;
  const written = (): Token[] => constructionsOf(provider, run).flatMap(inSource);
  if (pulumiPackage === "kubernetes") {
    if (props.kubeconfig === UNKNOWN) return written().slice(0, 1);
    const [issuer] = kubeconfigUsers(props).flatMap(({ name, token }) => issuerOfUser(name, token) ?? []);
    return issuer ? [{ key: "kubeconfig", ...CLUSTER_TOKENS[issuer] }] : [];
  }
  return EXPIRING_INPUTS.filter(({ packages }) => packages.includes(pulumiPackage)).flatMap((input) => {
    const key = keyOf(input);
    const fromSource = (): Token[] =>
      written()
        .filter((token) => token.key === key)
        .slice(0, 1);
    if (input.inner && props[input.key] === UNKNOWN) return fromSource();
    const value = input.inner ? new InputReader(provider).lastField(input.key, input.inner) : props[input.key];
    // The text of a stringified Output is not a token, and input-from-stringified-output reports it.
    if (!isGiven(value) || (typeof value === "string" && holdsStringifiedOutput(value))) return [];
    if (input.prefix && !(typeof value === "string" && input.prefix.test(value))) return [];
    return value === UNKNOWN
      ? { key, what: input.what, fix: input.fixForOutput ?? input.fix }
      : (fromSource()[0] ?? { ...input, key });
  });
}

function inSource({ package: pulumiPackage = "", providerInputs = {} }: Construction): Token[] {
  const issuer = pulumiPackage === "kubernetes" && providerInputs.kubeconfig?.tokenOf;
  if (issuer) return [{ key: "kubeconfig", ...CLUSTER_TOKENS[issuer] }];
  return EXPIRING_INPUTS.filter(({ packages, prefix }) => packages.includes(pulumiPackage) && !prefix).flatMap(
    (input) => {
      const given = providerInputs[input.key];
      if (!given || given.shape === "empty" || given.shape === "stringified-output") return [];
      if (input.inner && !given.keys.includes(input.inner)) return [];
      return {
        key: keyOf(input),
        what: input.what,
        fix: (given.shape === "output" && input.fixForOutput) || input.fix,
      };
    },
  );
}

/** We keep no credential's value from a stack file, so only keys that always hold a short-lived token are checked. */
function inStackFiles({ stacks }: ProjectFiles): FileFinding[] {
  return EXPIRING_INPUTS.filter(({ inner, prefix }) => !inner && !prefix).flatMap((input) =>
    input.packages.flatMap((name) =>
      stacks
        .filter(({ config }) => config.has(`${name}:${input.key}`) && !config.disablesDefaultProvider(name))
        .map((stack) => ({
          message: message(`In stack ${quote(stack.name)}, the default ${name} provider`, input, true),
          location: stack.location,
          identity: `${name}:${input.key}`,
          subject: stackSubject({ package: name, key: input.key }, stack.name),
        })),
    ),
  );
}

function keyOf({ key, inner }: { key: string; inner?: string }): string {
  return inner ? `${key}.${inner}` : key;
}

function message(provider: string, { key, what, fix }: Token, isDefault: boolean): string {
  return lines(
    `${provider} holds ${what} in \`${key}\`, and Pulumi stores it in state.`,
    "Refresh and destroy reuse the stored value, so they fail once it has expired.",
    `Fix: ${fix}`,
    ...(isDefault ? ["ESC should give such a token under environmentVariables, not pulumiConfig."] : []),
    key === "kubeconfig"
      ? "Without a clusterIdentifier a changed kubeconfig can replace the provider's resources, so preview before you update."
      : "Other credentials for the same account replace nothing.",
    "Until then, refresh and destroy with --run-program (Pulumi CLI 3.161.0 or later).",
  );
}
