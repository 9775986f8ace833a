import { ROLE_INPUTS } from "../knowledge/placement";
import type { Mark, Target } from "../model/place";
import type { Properties } from "../model/resource";
import { isGiven } from "../model/values";
import type { InputReader, Shell } from "./inputs";

/** With one of these inputs or variables, a profile in this machine's usual files does not decide. */
const OTHER_FILES = ["sharedConfigFiles", "sharedCredentialsFiles", "sharedCredentialsFile"];
const OTHER_INPUTS = ["accessKey", "endpoints", "skipRequestingAccountId"];
const OTHER_VARIABLES = ["AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY", "AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_ENDPOINT_URL"];

/** An account is known by its ID where a role, the one allowed account or the profile shows it, else by the profile. */
export function accountMarks(target: Target, inputs: InputReader, shell?: Shell): (Mark | undefined)[] {
  for (const key of ROLE_INPUTS) {
    const role = inputs.lastField(key, "roleArn");
    const account = typeof role === "string" ? accountOfRole(role) : undefined;
    if (account) return [inputs.mark("value", key, account)];
  }
  // Behind an encrypted role the profile only says who assumes it.
  const profile = inputs.encrypted ? undefined : inputs.mark("profile", "profile");
  const allowed = inputs.list("allowedAccountIds");
  const only = allowed.length === 1 ? inputs.mark("value", "allowedAccountIds", allowed[0]) : undefined;
  return [only ?? (shell && accountOfShell(target, inputs.settings.props, shell)), profile];
}

/** From an AWS or Alibaba Cloud role's name. */
export function accountOfRole(arn: string): string | undefined {
  return /^(?:arn:[\w-]+:iam|acs:ram)::(\d+):role\//.exec(arn.trim())?.[1];
}

/** The profile that an AWS provider reads from this machine's files. */
export function profileOf(target: Target, props: Properties, { env }: Shell): string | undefined {
  if (!target.package.startsWith("aws") || OTHER_FILES.some((key) => isGiven(props[key]))) return undefined;
  return typeof props.profile === "string" && props.profile ? props.profile : env.AWS_PROFILE || "default";
}

function accountOfShell(target: Target, props: Properties, shell: Shell): Mark | undefined {
  const isOverridden =
    OTHER_INPUTS.some((key) => isGiven(props[key]) && props[key] !== "false" && props[key] !== false) ||
    OTHER_VARIABLES.some((name) => shell.env[name]);
  const profile = isOverridden ? undefined : profileOf(target, props, shell);
  const value = profile && shell.awsProfiles.get(profile)?.account;
  return value ? { kind: "value", value, isSecret: false } : undefined;
}
