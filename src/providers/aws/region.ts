import { cachedWeakly } from "../../model/collections";
import type { DeployedProvider, DeployedResource } from "../../model/deployed";
import { region, regionOutput, type StoredProperties, type Target } from "../target";
import { IDENTITY_INPUTS } from "./account";
import { arnsOf } from "./arn";
import { profileOf } from "./profiles";
import { majorOf } from "./release";

/** The services whose resources have no `region` input in aws 7.48, and then such resources in other services. */
const GLOBAL_MODULES = [
  ...["account", "bcmdata", "billing", "budgets", "cloudfront", "costexplorer", "costoptimizationhub", "cur"],
  ...["globalaccelerator", "iam", "networkmanager", "notifications", "organizations", "rolesanywhere", "shield", "uxc"],
  ...["route53domains", "route53recoverycontrol", "route53recoveryreadiness", "waf"],
];
const GLOBAL_RESOURCES = [
  ...["route53/(?!resolver|profiles)\\w+", "backup/globalSettings", "directconnect/gateway", "fms/adminAccount"],
  ...["s3/accountPublicAccessBlock", "ram/sharingWithOrganization", "servicecatalog/organizationsAccess"],
  ...["cloudtrail/organizationDelegatedAdminAccount", "ec2/vpcIpamOrganizationAdminAccount"],
  ...["bedrock/useCaseForModelAccess", "chime/sdkvoiceGlobalSettings"],
];
const GLOBAL_TYPES = new RegExp(`^aws:(?:(?:${GLOBAL_MODULES.join("|")})/|(?:${GLOBAL_RESOURCES.join("|")}):)`);

/** On these, `region` is about something else in every release, such as where a stack set deploys. */
const OTHER_MEANING =
  /:(?:(?:Cloudformation)?StackSetInstance|(?:Config)?AggregateAuthorization|(?:Dx)?HostedConnection|(?:Ssmincidents)?ReplicationSet|ServicequotasTemplate)$|^aws:servicequotas\/template:/;

/** `pulumi package add terraform-provider hashicorp/aws` puts every type in one module, and keeps Terraform's versions. */
const isTerraforms = (type: string): boolean => type.startsWith("aws:index/");

/** Resources can name their region from aws 7, which is built on Terraform's aws 6. */
function isPerResource(type: string, version: string | undefined): boolean {
  return !(majorOf(version) < (isTerraforms(type) ? 6 : 7)) && !OTHER_MEANING.test(type);
}

/** Before aws 7, a changed region may replace the provider, and with it even the global resources. */
function isGlobal({ type, provider, shownPlaces }: DeployedResource, version: string | undefined): boolean {
  if (version === undefined || !isPerResource(type, version)) return false;
  if (GLOBAL_TYPES.test(type)) return true;
  // aws 7 stores a region for every regional resource, so a resource without one is global.
  if (!provider || !isPerResource(type, provider.version) || shownPlaces.region) return false;
  return isTerraforms(type) || hasRegionalResources(provider);
}

const hasRegionalResources = cachedWeakly(({ resources }: DeployedProvider) =>
  resources.some(({ ownPlaces }) => ownPlaces.region?.marks.length),
);

function regionIn(stored: StoredProperties): string | undefined {
  const inArn = arnsOf(stored).find(({ region }) => region)?.region;
  return inArn ?? (OTHER_MEANING.test(stored.type) ? undefined : regionOutput(stored));
}

function awsRegion(pulumiPackage: string, more: Partial<Target> = {}): Target {
  return region(pulumiPackage, ["AWS_REGION", "AWS_DEFAULT_REGION"], {
    fromFiles: (props, shell) => profileOf(props, shell)?.("region"),
    evidenceIn: regionIn,
    trustsEvidence: true,
    sharedThrough: ["region", ...IDENTITY_INPUTS],
    ifNotReplaced: "lost",
    ...more,
  });
}

export const AWS_REGION = awsRegion("aws", { isPerResource, isCopied: true, isPlaceless: isGlobal });
export const AWS_NATIVE_REGION = awsRegion("aws-native");
