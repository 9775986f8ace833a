import type { DeployedResource } from "../../model/deployed";
import { isGiven } from "../../model/values";
import { ACCOUNT, ROLE_INPUTS } from "../roles";
import { type ProviderPackage, region, regionOutput, type Target, textOf } from "../target";
import { accountMarks } from "./account";
import { arnOf } from "./arn";
import { profileOf } from "./profiles";

const GLOBAL_TYPES = /^aws:(?:iam|route53|cloudfront|organizations)\//;

const majorOf = (version: string | undefined): number => parseInt(version ?? "");

/** aws 7 gives a region to every resource that has one, so the others have none. */
function isGlobal({ type, provider }: DeployedResource): boolean {
  if (!provider || !(majorOf(provider.version) >= 7)) return false;
  return GLOBAL_TYPES.test(type) || provider.resources.some(({ ownPlaces }) => ownPlaces.region?.marks.length);
}

function packageOf(name: string, regionRules: Partial<Target> = {}): ProviderPackage {
  const account: Target = {
    ...ACCOUNT,
    package: name,
    pinning: "on request",
    // A role's ARN holds its account. A profile does not pin one, as each machine has its own of that name.
    alternatives: ROLE_INPUTS,
    marksOf: accountMarks,
    // Emulators make up an account of zeros, and AWS's own policies have the account `aws`.
    evidenceIn: ({ outputs }) => /^(?!0+$)\d+$/.exec(arnOf(outputs)?.account ?? "")?.[0],
    trustsEvidence: true,
  };
  const awsRegion = region(name, ["AWS_REGION", "AWS_DEFAULT_REGION"], {
    fromFiles: (props, shell) => profileOf(props, shell)?.region,
    evidenceIn: (stored) => arnOf(stored.outputs)?.region || regionOutput(stored),
    trustsEvidence: true,
    ifNotReplaced: "lost",
    ...regionRules,
  });
  return {
    name,
    targets: [awsRegion, account],
    credentials: ["accessKey", "secretKey", "token"],
    fileVariables: ["AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"],
  };
}

export const aws: ProviderPackage = {
  ...packageOf("aws", {
    // Before aws 7, the few inputs named `region` mean something else, such as where a stack set deploys.
    isPerResource: (_type, version) => !(majorOf(version) < 7),
    isCopied: true,
    isPlaceless: isGlobal,
  }),
  replacingInputs({ old, provider, handover }) {
    const replacesForRegion = majorOf(textOf(provider.props.version)) === 6 && isGiven(old.inputs.region);
    return replacesForRegion ? handover.changedInputs.filter((key) => key === "region") : [];
  },
};

export const awsNative = packageOf("aws-native");
