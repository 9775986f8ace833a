import { cached } from "../model/collections";

/** azure-native 3 split some modules, and aws 7 gave the `V2` types of S3 their plain names. */
const FORMER_NAMES: readonly [RegExp, string][] = [
  [/^azure-native:documentdb:/, "azure-native:cosmosdb:"],
  [/^azure-native:cache:Redis$/, "azure-native:redis:Redis"],
  [/^azure-native:cache:(?=RedisEnterprise$|Database$)/, "azure-native:redisenterprise:"],
  [/^azure-native:network:Zone$/, "azure-native:dns:Zone"],
  [/^azure-native:network:PrivateZone$/, "azure-native:privatedns:PrivateZone"],
  [/^azure-native:netapp:Volume$/, "azure-native:netapp:CapacityPoolVolume"],
  [/^(aws:s3:Bucket\w*)[Vv]2$/, "$1"],
];

/**
 * What sort of cloud object a type token stands for, as `package:module:Class`. Tokens that differ only in an API
 * version, such as `azure-native:keyvault/v20230701:Vault` and `azure-native:keyvault:Vault`, are of one kind.
 */
export const kindOf = cached((type: string): string =>
  FORMER_NAMES.reduce((kind, [former, current]) => kind.replace(former, current), type.replace(/\/[^:]*/, "")),
);
