export type Registry = "npm" | "pypi" | "go" | "nuget" | "maven";

/**
 * Each pattern captures the publisher and the package. No other publisher's SDK is known to share a provider's version
 * numbers.
 */
const SDK_NAMES: Readonly<Record<Registry, RegExp>> = {
  npm: /^@(pulumi|pulumiverse)\/([a-z0-9-]+)$/,
  pypi: /^(pulumi|pulumiverse)-([a-z0-9-]+)$/,
  go: /^github\.com\/(pulumi|pulumiverse)\/pulumi-([a-z0-9-]+?)(?:\/sdk|-sdk)(?:\/v\d+)?$/,
  nuget: /^(pulumi|pulumiverse)\.([a-z0-9]+)$/,
  maven: /^com\.(pulumi|pulumiverse):([a-z0-9-]+)$/,
};

const NOT_PROVIDERS = new Set(["pulumi", "policy", "awsguard", "automation", "fsharp", "eslint-plugin", "esc-sdk"]);
/** Under Pulumi's name these are SDKs generated from a Terraform provider, which carry its version numbers. */
const ONLY_FROM_PULUMIVERSE = new Set(["time", "scaleway"]);

/** NuGet's names drop the hyphens. */
const HYPHENATED = [
  "aws-apigateway",
  "aws-native",
  "azure-native",
  "docker-build",
  "google-native",
  "kubernetes-cert-manager",
  "kubernetes-coredns",
  "kubernetes-ingress-nginx",
  "synced-folder",
];

/** The Pulumi package that a dependency is the SDK of, such as `aws-native` for `Pulumi.AwsNative`. */
export function pulumiPackageOf(registry: Registry, dependency: string): string | undefined {
  const spelling = registry === "pypi" ? normalisePythonName(dependency) : dependency.toLowerCase();
  const [, publisher, name] = SDK_NAMES[registry].exec(spelling) ?? [];
  if (name === undefined || NOT_PROVIDERS.has(name)) return undefined;
  if (ONLY_FROM_PULUMIVERSE.has(name) && publisher !== "pulumiverse") return undefined;
  return HYPHENATED.find((known) => known.replaceAll("-", "") === name) ?? name;
}

export function normalisePythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}
