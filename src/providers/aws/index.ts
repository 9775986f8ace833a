import { isGiven } from "../../model/values";
import type { ProviderPackage } from "../target";
import { account } from "./account";
import { FILE_VARIABLES } from "./profiles";
import { AWS_NATIVE_REGION, AWS_REGION } from "./region";
import { majorOf } from "./release";

const COMMON = { credentials: ["accessKey", "secretKey", "token"], fileVariables: FILE_VARIABLES };

export const aws: ProviderPackage = {
  ...COMMON,
  name: "aws",
  targets: [AWS_REGION, account("aws")],
  replacingInputs({ old, provider, handover }) {
    const replacesForRegion = majorOf(provider.props.version) === 6 && isGiven(old.inputs.region);
    return replacesForRegion ? handover.changedInputs.filter((key) => key === "region") : [];
  },
};

export const awsNative: ProviderPackage = {
  ...COMMON,
  name: "aws-native",
  targets: [AWS_NATIVE_REGION, account("aws-native")],
};
