// AWS and Alibaba Cloud both reach an account by assuming a role, whose name holds the account's ID.
import type { Mark } from "../model/place";
import type { InputReader } from "./inputs";
import type { Target } from "./target";

/** The inputs that name a role to assume. Where a provider has several, the first here is assumed last. */
export const ROLE_INPUTS = ["assumeRoles", "assumeRole", "assumeRoleWithWebIdentity"];

/** `allowedAccountIds` selects no account, but makes the provider refuse any other. */
export const ACCOUNT = {
  key: "allowedAccountIds",
  kind: "account",
  noun: "account",
  variables: [],
  isList: true,
  otherInputs: [...ROLE_INPUTS, "profile"],
  ifNotReplaced: "lost",
  shellFix: (_succession, account) => `give this shell the credentials of account ${account}.`,
} as const satisfies Partial<Target>;

export function accountOfRole(arn: string): string | undefined {
  return /^(?:arn:[\w-]+:iam|acs:ram)::(\d+):role\//.exec(arn.trim())?.[1];
}

/** The account of the role that a provider assumes last. */
export function roleMark(inputs: InputReader): Mark | undefined {
  for (const key of ROLE_INPUTS) {
    const role = inputs.lastField(key, "roleArn");
    const account = typeof role === "string" ? accountOfRole(role) : undefined;
    if (account) return inputs.mark("value", key, account);
  }
  return undefined;
}

/** Behind an encrypted role, the profile only says who assumes it. */
export function profileMark(inputs: InputReader): Mark | undefined {
  return inputs.encrypted ? undefined : inputs.mark("profile", "profile");
}
