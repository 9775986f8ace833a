import { cached } from "../model/collections";
import type { Properties } from "../model/resource";
import { compareText } from "../model/text";
import { kindOf } from "./kinds";

/**
 * By module and class, the inputs that identify the object. Creating such a resource succeeds even if the object
 * exists, and deleting it removes the object, whoever else manages it. So two resources can manage one object
 * unnoticed. The first input names the holder, such as the role or the bucket. `?` marks an input that may be absent.
 */
const AWS: Readonly<Record<string, string>> = {
  "autoscaling:Attachment": "autoscalingGroupName elb? lbTargetGroupArn? albTargetGroupArn?",
  "cloudwatch:Dashboard": "dashboardName",
  "cloudwatch:EventBusPolicy": "eventBusName?",
  "cloudwatch:EventTarget": "rule targetId eventBusName?",
  "cloudwatch:LogResourcePolicy": "policyName",
  "cloudwatch:MetricAlarm": "name",
  "ecr:LifecyclePolicy": "repository",
  "ecr:RepositoryPolicy": "repository",
  "efs:FileSystemPolicy": "fileSystemId",
  "iam:GroupPolicy": "group name",
  "iam:GroupPolicyAttachment": "group policyArn",
  "iam:RolePolicy": "role name",
  "iam:RolePolicyAttachment": "role policyArn",
  "iam:UserPolicy": "user name",
  "iam:UserPolicyAttachment": "user policyArn",
  "lb:TargetGroupAttachment": "targetGroupArn targetId port? availabilityZone?",
  "s3:BucketCorsConfiguration": "bucket",
  "s3:BucketLifecycleConfiguration": "bucket",
  "s3:BucketLogging": "bucket",
  "s3:BucketNotification": "bucket",
  "s3:BucketOwnershipControls": "bucket",
  "s3:BucketPolicy": "bucket",
  "s3:BucketPublicAccessBlock": "bucket",
  "s3:BucketReplicationConfig": "bucket",
  "s3:BucketServerSideEncryptionConfiguration": "bucket",
  "s3:BucketVersioning": "bucket",
  "s3:BucketWebsiteConfiguration": "bucket",
  "secretsmanager:SecretPolicy": "secretArn",
  "sns:Topic": "name",
  "sns:TopicPolicy": "arn",
  "sqs:Queue": "name",
  "sqs:QueuePolicy": "queueUrl",
  "sqs:RedrivePolicy": "queueUrl",
  "wafv2:WebAclAssociation": "resourceArn",
};

/** Types that manage the same objects as another type does. `[]` marks a list, with one object for each item. */
const AWS_SHARING: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "alb:TargetGroupAttachment": { "lb:TargetGroupAttachment": "targetGroupArn targetId port? availabilityZone?" },
  "iam:GroupMembership": { "iam:UserGroupMembership": "users[] group" },
  "iam:UserGroupMembership": { "iam:UserGroupMembership": "user groups[]" },
  "iam:PolicyAttachment": {
    "iam:GroupPolicyAttachment": "groups[] policyArn",
    "iam:RolePolicyAttachment": "roles[] policyArn",
    "iam:UserPolicyAttachment": "users[] policyArn",
  },
};

/** All of gcp's IAM resources share one implementation. Every input that is not part of the grant names the holder. */
const GCP_IAM = /^(gcp:.*)iam(policy|binding|member|auditconfig)$/i;
const GCP_GRANT = /^(?:__.*|role|members?|condition|policyData|service|auditLogConfigs|etag)$/;

/** A holder that is named by one of these alone is the same one in every account and region. */
const GLOBAL = /^(?:bucket|queueUrl|arn|\w+Arn|project|folder|orgId|serviceAccountId)$/;

/** An object: its sort, its holder, and any further values that identify it. */
export type Identity = readonly [sort: string, holder: unknown, ...rest: unknown[]];

export interface Identities {
  /** The objects that deleting the resource removes. */
  readonly owns: readonly Identity[];
  /** Other objects whose removal undoes the resource, or part of it. */
  readonly relies: readonly Identity[];
  readonly isGlobal: boolean;
}

type Reader = (inputs: Properties) => Identities;

/** How to find the objects of a type whose identity is some of its inputs. `undefined` for any other type. */
export const identitiesReader = cached((type: string): Reader | undefined => {
  const kind = kindOf(type);
  const [, holderKind, level] = GCP_IAM.exec(kind) ?? [];
  if (holderKind && level) return (inputs) => gcpIdentities(holderKind, level.toLowerCase(), inputs);
  const name = kind.startsWith("aws:") ? kind.slice("aws:".length) : "";
  const own = AWS[name];
  const sorts = own === undefined ? AWS_SHARING[name] : { [name]: own };
  return sorts && ((inputs) => awsIdentities(sorts, inputs));
});

function awsIdentities(sorts: Readonly<Record<string, string>>, inputs: Properties): Identities {
  const owns = Object.entries(sorts).flatMap(([sort, keys]) =>
    keys
      .split(" ")
      .map((key) => valuesOf(key, inputs))
      .reduce<unknown[][]>((heads, values) => heads.flatMap((head) => values.map((value) => [...head, value])), [[]])
      .map(([holder, ...rest]): Identity => [sort, holder, ...rest]),
  );
  return { owns, relies: [], isGlobal: Object.values(sorts).every((keys) => GLOBAL.test(keys.split(" ")[0] ?? "")) };
}

/** Without a required input, such as a name that the provider is left to make up, there is no identity. */
function valuesOf(key: string, inputs: Properties): unknown[] {
  const value = inputs[key.replace(/\W+$/, "")] ?? undefined;
  if (value === undefined) return key.endsWith("?") ? [""] : [];
  return key.endsWith("[]") && Array.isArray(value) ? value : [value];
}

/** An IAM policy holds bindings, and a binding holds members. Deleting either also removes what it holds. */
function gcpIdentities(sort: string, level: string, inputs: Properties): Identities {
  const keys = Object.keys(inputs).filter((key) => !GCP_GRANT.test(key) && inputs[key] !== null);
  const policy: Identity = [sort, keys.sort(compareText).flatMap((key) => [key, inputs[key]])];
  const binding: Identity = [...policy, inputs.role, inputs.condition ?? ""];
  const members = valuesOf(level === "member" ? "member" : "members[]", inputs).map((each): Identity => [
    ...binding,
    each,
  ]);
  const isGlobal = keys.length === 1 && keys.every((key) => GLOBAL.test(key));
  if (level === "policy") return { owns: [policy], relies: [], isGlobal };
  if (level === "auditconfig") return { owns: [[...policy, inputs.service]], relies: [policy], isGlobal };
  if (level === "binding") return { owns: [binding], relies: [policy, ...members], isGlobal };
  return { owns: members, relies: [policy, binding], isGlobal };
}
