import { holdsData } from "../../src/knowledge/data-types";

test.each([
  ["aws:s3/bucket:Bucket", true],
  ["aws:s3/bucketV2:BucketV2", true],
  ["aws:rds/instance:Instance", true],
  ["aws-native:dynamodb:Table", true],
  ["gcp:sql/databaseInstance:DatabaseInstance", true],
  ["azure:keyvault/keyVault:KeyVault", true],
  ["azure:sql/sqlServer:SqlServer", true],
  ["azure-native:keyvault:Vault", true],
  ["azure-native:keyvault/v20230701:Vault", true],
  ["azure-native:documentdb/v20230415:DatabaseAccount", true],
  ["kubernetes:core/v1:PersistentVolumeClaim", true],
  ["aws:s3/bucketPolicy:BucketPolicy", false],
  ["aws:rds/clusterInstance:ClusterInstance", false],
  ["aws:ec2/instance:Instance", false],
  ["kubernetes:core/v1:NamespacePatch", false],
  ["acme:s3/bucket:Bucket", false],
])("holdsData(%s) is %s", (type, expected) => {
  expect(holdsData(type)).toBe(expected);
});
