// Whose credentials an AWS provider runs with, in the order of AWS's Go SDK. Nothing here calls AWS.
import { cachedWeakly } from "../../model/collections";
import type { Shell } from "../../model/place";
import type { Properties } from "../../model/resource";
import { isGiven } from "../../model/values";
import { InputReader } from "../inputs";
import { accountOfRole } from "../roles";
import { textOf } from "../target";
import { accountOfKey } from "./access-key";
import { PROFILE_VARIABLES, profileOf } from "./profiles";

export interface Credentials {
  /** Where they come from, in words that follow "its credentials come from". */
  readonly source: string;
  readonly account?: string;
}

const KEY_VARIABLES = ["AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY"];

/** The credentials that a provider starts with, before it assumes any role of its own. */
export function credentialsOf(pulumiPackage: string, props: Properties, shell: Shell): Credentials {
  const credentials = firstSource(pulumiPackage, props, shell);
  return mayNotBeAws(props, shell) ? { source: credentials.source } : credentials;
}

function firstSource(pulumiPackage: string, props: Properties, shell: Shell): Credentials {
  const { env } = shell;
  if (isGiven(props.accessKey)) {
    return { source: "the provider's accessKey", account: accountOfKey(textOf(props.accessKey) ?? "") };
  }
  const viaProfile = (source: string): Credentials => ({ source, account: accountOfProfile(props, shell) });
  if (isGiven(props.profile)) return viaProfile("the provider's profile, as this machine defines it");
  // aws-native hands AWS_PROFILE to the SDK as if it were an input.
  if (pulumiPackage === "aws-native" && env.AWS_PROFILE) return viaProfile("the profile in AWS_PROFILE");
  const key = KEY_VARIABLES.find((name) => env[name]);
  if (key) return { source: key, account: accountOfKey(env[key] ?? "") };
  if (env.AWS_WEB_IDENTITY_TOKEN_FILE)
    return { source: "AWS_ROLE_ARN", account: accountOfRole(env.AWS_ROLE_ARN ?? "") };
  const variable = PROFILE_VARIABLES.find((name) => env[name]);
  return viaProfile(variable ? `the profile in ${variable}` : "the default profile");
}

/** A role wins over keys, and keys over SSO. A credential process shows no account. */
function accountOfProfile(props: Properties, shell: Shell): string | undefined {
  const setting = profileOf(props, shell);
  if (!setting || setting("endpoint_url")) return undefined;
  const [role, key] = [setting("role_arn"), setting("aws_access_key_id")];
  if (role) return accountOfRole(role);
  return key ? accountOfKey(key) : setting("sso_account_id");
}

/** An emulator takes any credentials, and makes up its own account. */
function mayNotBeAws(props: Properties, { env }: Shell): boolean {
  const inputs = new InputReader({ props });
  return (
    inputs.list("endpoints").length > 0 ||
    inputs.encrypted !== undefined ||
    String(props.skipRequestingAccountId) === "true" ||
    hasEndpointVariable(env)
  );
}

const hasEndpointVariable = cachedWeakly((env: Shell["env"]) =>
  Object.keys(env).some((name) => name.startsWith("AWS_ENDPOINT_URL") && env[name]),
);
