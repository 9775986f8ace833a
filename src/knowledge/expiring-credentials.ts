import type { ClusterIssuer } from "../model/provider-input";

/** A credential that a provider's inputs keep for longer than it lasts. Each fix completes "Fix: …". */
export interface Expiring {
  readonly what: string;
  readonly fix: string;
}

export interface ExpiringInput extends Expiring {
  readonly packages: readonly string[];
  readonly key: string;
  /** The key within that input, if it is an object. */
  readonly inner?: string;
  /** The prefix of the short-lived tokens, if the same input also takes long-lived ones. */
  readonly prefix?: RegExp;
  /** The fix for a token that the program obtains while it runs, which no shell can set beforehand. */
  readonly fixForOutput?: string;
}

const AZURE = ["azure", "azure-native"];

export const EXPIRING_INPUTS: readonly ExpiringInput[] = [
  {
    packages: ["aws", "aws-native"],
    key: "token",
    what: "a session token",
    fix: "remove it and its access keys. Set AWS_SESSION_TOKEN and the key variables, or use a profile or a role.",
    fixForOutput: "remove it and its access keys, and let the provider assume the role itself.",
  },
  {
    packages: ["aws"],
    key: "assumeRoleWithWebIdentity",
    inner: "webIdentityToken",
    what: "an OIDC token",
    fix: "write the token to a file on each run, and give its path as webIdentityTokenFile.",
  },
  {
    packages: ["gcp"],
    key: "accessToken",
    what: "an access token",
    fix: "remove it, and set GOOGLE_OAUTH_ACCESS_TOKEN or use impersonateServiceAccount.",
    fixForOutput: "remove it, and name the token's service account in impersonateServiceAccount.",
  },
  {
    packages: AZURE,
    key: "oidcToken",
    what: "an OIDC token",
    fix: "remove it, keep useOidc, and set ARM_OIDC_TOKEN or give oidcTokenFilePath.",
  },
  {
    packages: AZURE,
    key: "oidcRequestToken",
    what: "one CI job's token",
    fix: "remove it and oidcRequestUrl, keep useOidc, and let the provider read both from the job's environment.",
  },
  {
    packages: ["github"],
    key: "token",
    prefix: /^ghs_/,
    what: "an app's or a workflow's token",
    fix: "use appAuth, or a token that lasts. GITHUB_TOKEN does not help, as it is copied into the inputs.",
  },
];

export const CLUSTER_TOKENS: Readonly<Record<ClusterIssuer, Expiring>> = {
  eks: {
    what: "an EKS token that lasts 15 minutes",
    fix: "give the kubeconfig an exec user that runs `aws eks get-token`.",
  },
  gke: {
    what: "a Google access token that lasts about an hour",
    fix: "give the kubeconfig an exec user that runs `gke-gcloud-auth-plugin`.",
  },
  digitalocean: {
    what: "a DigitalOcean token that lasts 7 days by default",
    fix: "build the kubeconfig on a lasting API token, under a user name of your own, or give it an exec user.",
  },
};

/**
 * Who issued a kubeconfig user's token, if it is a short-lived one. Many tokens are long-lived, so having a token is
 * not enough.
 */
export function issuerOfUser(name: string, token: string): ClusterIssuer | undefined {
  if (token.startsWith("k8s-aws-v1.")) return "eks";
  if (token.startsWith("ya29.")) return "gke";
  // `dop_v1_` starts a personal access token, which lasts as long as its owner chose.
  return /^do-.+-admin$/.test(name) && !token.startsWith("dop_v1_") ? "digitalocean" : undefined;
}

/** Like `issuerOfUser`, but from the camelCase names of the functions and properties that build a kubeconfig. */
export function issuerOfWords(words: readonly string[]): ClusterIssuer | undefined {
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(/^(get|lookup)ClusterAuth(Output|Plain)?$/)) return "eks";
  if (has(/^getClientConfig(Output|Plain)?$/) && has(/^accessToken$/)) return "gke";
  return has(/^kubeConfigs$/) && has(/^rawConfig$/) ? "digitalocean" : undefined;
}
