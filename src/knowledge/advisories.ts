import { OFFSET, OFFSET_UNITS, REFRESH_BREAKS_ON, ROTATING } from "./time";

/** A provider release that is known to do harm. `scripts/generate-advisories.js` writes docs/advisories.md from these. */
export interface Advisory {
  /** The Pulumi package, such as `aws-native`. */
  readonly package: string;
  /** The harmful versions, as an npm range. It is never wider than the evidence. */
  readonly range: string;
  /** The affected types, `pulumi:providers:<package>` for the provider itself. Without it, every resource is. */
  readonly resources?: readonly string[];
  /** A resource is affected only if it sets one of these, or `minInputs` of them. */
  readonly inputs?: readonly string[];
  readonly minInputs?: number;
  /** Whether default providers are spared. */
  readonly explicitOnly?: boolean;
  readonly harm: string;
  /** One step a line. */
  readonly recovery: string;
  readonly source?: string;
}

const issue = (repository: string, number: number): string => `https://github.com/${repository}/issues/${number}`;
const pull = (repository: string, number: number): string => `https://github.com/${repository}/pull/${number}`;

export const ADVISORIES: readonly Advisory[] = [
  {
    package: "time",
    range: `=${REFRESH_BREAKS_ON}`,
    resources: [ROTATING],
    harm: "Once it expires, every refresh fails with `Expected an Object, got: {<nil>}`, even if its code is removed.",
    recovery:
      "Upgrade to 0.0.17 or later, turn off options.refresh, run one `pulumi up` without --refresh, then refresh.\n" +
      "The order matters: a refresh runs the provider version that is recorded in state.\n" +
      "The upgrade replaces nothing. The last resort, `pulumi state delete <its URN>`, starts a new rotation.",
    source: pull("pulumi/pulumi-terraform-bridge", 1659),
  },
  {
    package: "time",
    range: "<0.0.17",
    resources: [OFFSET],
    inputs: OFFSET_UNITS,
    minInputs: 2,
    harm: "All of its offset units but one are ignored, silently.",
    recovery:
      "Upgrade to 0.0.17 or later, or give the whole offset in one unit.\n" +
      "Its timestamp can then change, which can replace the resources that use it.",
    source: issue("hashicorp/terraform-provider-time", 257),
  },
  {
    package: "aws",
    range: ">=6.5.0 <6.9.0",
    harm: "An update can panic in tagsResourceInterceptor. Others then fail with `error reading from server: EOF`.",
    recovery: "Upgrade to a late 6.x release; the first with the fix is not established.",
    source: issue("pulumi/pulumi-aws", 2904),
  },
  {
    package: "aws",
    range: "=6.51.0",
    resources: ["aws:ec2/launchConfiguration:LaunchConfiguration"],
    inputs: ["userData"],
    harm: "A launch configuration with userData is replaced on every run.",
    recovery: "Upgrade to 6.51.1 or later.",
    source: issue("pulumi/pulumi-aws", 4446),
  },
  {
    package: "aws",
    range: "=3.6.0",
    harm: "The aws:region config is ignored.",
    recovery: "Upgrade to 3.6.1 or later, and check which region the resources are in.",
    source: issue("pulumi/pulumi-aws", 1158),
  },
  {
    package: "aws-native",
    range: ">=0.0.4 <0.7.1",
    resources: ["pulumi:providers:aws-native"],
    explicitOnly: true,
    harm: "An explicit provider stores AWS keys from the environment in state as plain text.",
    recovery: "Upgrade to 0.7.1 or later, then rotate the keys.",
    source: issue("pulumi/pulumi-aws-native", 236),
  },
  {
    package: "gcp",
    range: ">=7.10.0 <7.14.0",
    resources: ["pulumi:providers:gcp"],
    harm: "Credentials from the environment are copied into state.",
    recovery: "Upgrade to 7.21.0 or later, then rotate the credentials.",
    source: issue("pulumi/pulumi-gcp", 1714),
  },
  {
    package: "gcp",
    range: ">=7.14.0 <7.21.0",
    resources: ["pulumi:providers:gcp"],
    inputs: ["accessToken"],
    harm: "The accessToken is stored in state as plain text, unless it was given as a secret.",
    recovery: "Upgrade to 7.21.0 or later, then rotate the token.",
    source: issue("pulumi/pulumi-gcp", 1956),
  },
  {
    package: "gcp",
    range: "=8.8.0",
    resources: [
      "gcp:compute/instance:Instance",
      "gcp:compute/globalAddress:GlobalAddress",
      "gcp:compute/vPNTunnel:VPNTunnel",
    ],
    harm: "A replacement deletes the old resource before it creates the new one.",
    recovery: "Upgrade to 8.8.1 or later.",
    source: pull("pulumi/pulumi-gcp", 2595),
  },
  {
    package: "kubernetes",
    range: ">=4.0.0 <4.0.2",
    resources: ["kubernetes:core/v1:Secret"],
    inputs: ["stringData"],
    harm: "A Secret with stringData is replaced on every run.",
    recovery: "Upgrade to 4.0.3 or later.",
    source: pull("pulumi/pulumi-kubernetes", 2511),
  },
  {
    package: "kubernetes",
    range: "=4.0.2",
    resources: ["kubernetes:core/v1:Secret"],
    inputs: ["stringData"],
    harm: "A Secret's stringData never reaches the cluster.",
    recovery: "Upgrade to 4.0.3 or later, and check the Secret's data in the cluster.",
    source: pull("pulumi/pulumi-kubernetes", 2514),
  },
  {
    package: "kubernetes",
    range: "=4.5.0",
    harm: "New provider inputs replace resources that have not changed.",
    recovery: "Upgrade to 4.5.1 or later.",
    source: pull("pulumi/pulumi-kubernetes", 2627),
  },
  {
    package: "kubernetes",
    range: "=4.17.0",
    resources: ["kubernetes:core/v1:ServiceAccount"],
    harm: "An update of a ServiceAccount panics.",
    recovery: "Upgrade to 4.17.1 or later.",
    source: pull("pulumi/pulumi-kubernetes", 3172),
  },
  {
    package: "kubernetes",
    range: ">=4.16.0 <4.17.1",
    resources: ["pulumi:providers:kubernetes"],
    inputs: ["clusterIdentifier"],
    harm: "A provider with a clusterIdentifier panics on any error in DiffConfig.",
    recovery: "Upgrade to 4.17.1 or later.",
    source: pull("pulumi/pulumi-kubernetes", 3172),
  },
  {
    package: "random",
    range: "=4.9.0",
    resources: ["random:index/randomPassword:RandomPassword"],
    harm: "The upgrade to this release regenerates passwords.",
    recovery: "Go straight to 4.10.0 or later.",
    source: issue("pulumi/pulumi-random", 258),
  },
  {
    package: "random",
    range: "=4.11.1",
    inputs: ["keepers"],
    harm: "The upgrade to this release panics on a resource with keepers.",
    recovery: "Go straight to 4.11.2 or later.",
    source: issue("pulumi/pulumi-random", 266),
  },
  {
    package: "random",
    range: "=4.13.3",
    resources: ["random:index/randomString:RandomString"],
    inputs: ["number"],
    harm: "A RandomString with number fails with `Attribute Deprecated`.",
    recovery: "Upgrade to 4.13.4 or later.",
    source: issue("pulumi/pulumi-random", 415),
  },
  {
    package: "tls",
    range: ">=4.9.0 <4.10.0",
    resources: ["tls:index/selfSignedCert:SelfSignedCert"],
    harm: "The upgrade to this release recreates certificates.",
    recovery: "Go straight to 4.10.0 or later.",
    source: issue("pulumi/pulumi-tls", 173),
  },
  {
    package: "docker",
    range: "=4.6.0",
    resources: ["pulumi:providers:docker"],
    inputs: ["registryAuth"],
    harm: "Changed registryAuth credentials are ignored, and a refresh fails.",
    recovery: "Upgrade to 4.6.1 or later, and run one `pulumi up` without --refresh.",
    source: pull("pulumi/pulumi-docker", 1341),
  },
  {
    package: "cloudflare",
    range: "=6.0.0",
    resources: ["cloudflare:index/workersRoute:WorkersRoute"],
    harm: "A WorkersRoute panics on a null ID.",
    recovery: "Upgrade to 6.0.1 or later.",
    source: pull("pulumi/pulumi-cloudflare", 1131),
  },
];
