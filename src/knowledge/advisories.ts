import { OFFSET, OFFSET_UNITS, REFRESH_BREAKS_ON, ROTATING } from "./time";

/** A provider release that is known to do harm. `npm run generate` writes docs/advisories.md from these. */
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
  /** It harms only a deployed resource whose state was written by these versions, as an npm range. */
  readonly stateFrom?: string;
  readonly harm: string;
  /** One step a line. */
  readonly recovery: string;
  readonly source?: string;
}

/** The conditions that only a built-in advisory can have. */
export interface BuiltInAdvisory extends Advisory {
  /** Whether its resources are components. The engine shows no provider for one, so the files give the version. */
  readonly ofComponents?: boolean;
  /** Whether it does its harm in a refresh, which runs before any policy sees a resource. */
  readonly breaksRefresh?: boolean;
  /**
   * It harms only a new Kubernetes resource that names the object of a deployed one, under server-side apply: always, or
   * where the provider has `upsertExistingObjects`. Most users run such a release, so without state it is not reported.
   */
  readonly adoptsObjects?: "always" | "on-request";
}

const issue = (repository: string, number: number): string => `https://github.com/${repository}/issues/${number}`;
const pull = (repository: string, number: number): string => `https://github.com/${repository}/pull/${number}`;

const ADOPTION = {
  package: "kubernetes",
  harm:
    "After a rename without an alias, the create adopts the live object, and deleting the old resource removes it.\n" +
    "The run reports success.",
  source: pull("pulumi/pulumi-kubernetes", 4278),
};

export const ADVISORIES: readonly BuiltInAdvisory[] = [
  {
    package: "time",
    range: `=${REFRESH_BREAKS_ON}`,
    resources: [ROTATING],
    breaksRefresh: true,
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
    package: "awsx",
    range: ">=3.2.0 <3.3.1",
    resources: ["awsx:ec2:Vpc"],
    inputs: ["subnetStrategy", "subnetSpecs"],
    minInputs: 2,
    ofComponents: true,
    harm: "Under the Auto strategy, subnetSpecs that lack a Public or a Private type get such subnets added.",
    recovery: "Upgrade to 3.3.1 or later. That deletes the added subnets, unless you list them in subnetSpecs.",
    source: issue("pulumi/pulumi-awsx", 1913),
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
    package: "gcp",
    range: ">=7.36.0 <8.27.1",
    resources: ["gcp:compute/routerNat:RouterNat"],
    stateFrom: "<7.19.0",
    harm: "The upgrade to this release replaces the NAT.",
    recovery: "Go straight to 8.27.1 or later.",
    source: issue("pulumi/pulumi-gcp", 3022),
  },
  {
    package: "gcp",
    // 9.0.0 to 9.4.0 are built on Terraform's google 7.2 to 7.9. The faulty migration is in 7.1 to 7.9.
    range: ">=9.0.0 <9.5.0",
    resources: ["gcp:storage/bucket:Bucket"],
    inputs: ["retentionPolicy"],
    stateFrom: ">=8.0.0 <9.0.0",
    harm: "The upgrade to this release fails with `retention_period in state has unexpected type string`.",
    recovery: "Go straight to 9.5.0 or later.",
    source: issue("pulumi/pulumi-gcp", 3432),
  },
  {
    package: "gcp",
    range: ">=9.1.0 <9.5.0",
    resources: ["gcp:compute/securityPolicy:SecurityPolicy"],
    stateFrom: ">=8.36.0 <9.1.0",
    harm: "The upgrade to this release ends in `Bridged provider panic` over the raw state delta.",
    recovery: "Go straight to 9.5.0 or later.",
    source: pull("pulumi/pulumi-gcp", 3454),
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
    stateFrom: "<4.5.0",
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
    ...ADOPTION,
    range: "=3.22.0 || >=4.0.0 <4.29.0",
    adoptsObjects: "always",
    recovery: "Give the renamed resource an alias to its old name. From 4.29.0 such a create fails instead.",
  },
  {
    ...ADOPTION,
    range: ">=4.29.0",
    adoptsObjects: "on-request",
    recovery:
      "Give the renamed resource an alias to its old name. Without upsertExistingObjects such a create fails instead.",
  },
  {
    package: "random",
    range: "=4.9.0",
    resources: ["random:index/randomPassword:RandomPassword"],
    stateFrom: "<4.9.0",
    harm: "The upgrade to this release regenerates passwords.",
    recovery: "Go straight to 4.10.0 or later.",
    source: issue("pulumi/pulumi-random", 258),
  },
  {
    package: "random",
    range: "=4.11.1",
    inputs: ["keepers"],
    stateFrom: "<4.11.1",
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
    stateFrom: "<4.9.0",
    harm: "The upgrade to this release recreates certificates.",
    recovery: "Go straight to 4.10.0 or later.",
    source: issue("pulumi/pulumi-tls", 173),
  },
  {
    package: "docker",
    range: "=4.6.0",
    resources: ["pulumi:providers:docker"],
    inputs: ["registryAuth"],
    breaksRefresh: true,
    harm: "Changed registryAuth credentials are ignored, and a refresh fails.",
    recovery: "Upgrade to 4.6.1 or later, and run one `pulumi up` without --refresh.",
    source: pull("pulumi/pulumi-docker", 1341),
  },
  {
    package: "docker-build",
    range: ">=0.0.1 <0.0.21",
    resources: ["docker-build:index:Image"],
    breaksRefresh: true,
    harm: "A refresh that meets a registry error, such as an expired login, drops a pushed image from state.",
    recovery:
      "Upgrade to 0.0.21 or later, and run one `pulumi up` without --refresh.\nAn image made by awsx runs on the release that awsx asks for.",
    source: issue("pulumi/pulumi-docker-build", 929),
  },
  {
    package: "cloudflare",
    range: "=6.0.0",
    resources: ["cloudflare:index/workersRoute:WorkersRoute"],
    harm: "A WorkersRoute panics on a null ID.",
    recovery: "Upgrade to 6.0.1 or later.",
    source: pull("pulumi/pulumi-cloudflare", 1131),
  },
  {
    package: "cloudflare",
    range: ">=6.3.0 <6.6.0",
    resources: ["cloudflare:index/zone:Zone"],
    stateFrom: "5.x",
    harm: 'The upgrade to this release fails with `objectEncoder failed on property "plan"`.',
    recovery: "Go straight to 6.6.0 or later.",
    source: issue("pulumi/pulumi-cloudflare", 1306),
  },
  {
    package: "cloudflare",
    range: ">=6.4.1 <6.16.0",
    resources: [
      "cloudflare:index/zeroTrustAccessApplication:ZeroTrustAccessApplication",
      "cloudflare:index/accessApplication:AccessApplication",
    ],
    stateFrom: "5.x",
    harm: 'The upgrade to this release fails with `objectEncoder failed on property "cors_headers"`.',
    recovery: "Go straight to 6.16.0 or later.",
    source: issue("pulumi/pulumi-cloudflare", 1293),
  },
  {
    package: "cloudflare",
    range: ">=6.13.0 <6.16.0",
    resources: ["cloudflare:index/argoTieredCaching:ArgoTieredCaching"],
    stateFrom: "<6.13.0",
    harm: "Every run fails with `Missing tiered_caching attribute`.",
    recovery: "Go straight to 6.16.0 or later.",
    source: issue("pulumi/pulumi-cloudflare", 1575),
  },
  {
    package: "cloudflare",
    range: ">=6.14.0 <6.16.0",
    resources: ["cloudflare:index/list:List"],
    inputs: ["items"],
    stateFrom: "5.x",
    harm: "The upgrade to this release fails with `Duplicate Set Element`.",
    recovery: "Go straight to 6.16.0 or later.",
    source: issue("pulumi/pulumi-cloudflare", 1549),
  },
  {
    package: "github",
    range: "=6.0.0",
    resources: ["github:index/branchProtection:BranchProtection"],
    stateFrom: "5.x",
    harm: "The upgrade to this release panics with `interface {} is nil, not bool`.",
    recovery: "Go straight to 6.0.1 or later.",
    source: issue("pulumi/pulumi-github", 586),
  },
  {
    package: "scaleway",
    range: "<1.50.1",
    resources: ["pulumi:providers:scaleway"],
    inputs: ["secretKey"],
    harm: "The keys, from SCW_SECRET_KEY too, are stored in state as plain text, unless they were given as secrets.",
    recovery: "Upgrade to 1.50.1 or later, then rotate the keys. Give an explicit provider its keys as secrets.",
    source: issue("pulumiverse/pulumi-scaleway", 566),
  },
];
