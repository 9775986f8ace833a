// AWS and Alibaba Cloud both reach an account by assuming a role, whose name holds the account's ID.
import { labelOf } from "../model/allowed-moves";
import type { Difference, Mark } from "../model/place";
import { type Properties, UNKNOWN } from "../model/resource";
import { quote } from "../model/text";
import { hasDefaultProviderUrn } from "../model/urn";
import { InputReader } from "./inputs";
import { restoreInputs } from "./restore";
import type { Succession, Target } from "./target";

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
  wayBack,
  otherWaysOut: (_succession, { move }) =>
    move?.from.kind === "profile" ? ["If both profiles lead to one account, allow the move."] : [],
} as const satisfies Partial<Target>;

export function accountOfRole(arn: string): string | undefined {
  return /^(?:arn:[\w-]+:iam|acs:ram)::(\d+):role\//.exec(arn.trim())?.[1];
}

/** The account of the role that a provider assumes last. */
export function roleMark(inputs: InputReader, keys: readonly string[]): Mark | undefined {
  for (const key of keys) {
    const role = inputs.lastField(key, "roleArn");
    if (typeof role === "string") return inputs.mark("value", key, accountOfRole(role) ?? null);
  }
  return undefined;
}

/** Whether a provider assumes a role, or may, so that its first credentials do not decide the account. */
export function namesRole(props: Properties, keys: readonly string[]): boolean {
  const inputs = new InputReader({ props });
  const isNamed = keys.some((key) => inputs.lastField(key, "roleArn") !== undefined);
  return isNamed || inputs.encrypted !== undefined || inputs.place([]) === UNKNOWN;
}

/**
 * The profile's mark. There is none if the role is encrypted, since the profile then only says who assumes that role.
 */
export function profileMark(inputs: InputReader): Mark | undefined {
  return inputs.encrypted ? undefined : inputs.mark("profile", "profile");
}

function wayBack(succession: Succession, { before, move }: Difference): string {
  if (move?.from.kind === "profile") return restoreInputs(succession, ["profile"], ["profile"]);
  const { old, provider } = succession;
  const profile = before.marks.find(({ kind }) => kind === "profile");
  const hint = profile ? `, such as the profile ${labelOf(profile)},` : "";
  const whose = hasDefaultProviderUrn(provider)
    ? `the stack's ${old.package} config`
    : `the provider ${quote(provider.name)}`;
  return `give ${whose} a role or profile of account ${move && labelOf(move.from)}${hint} and allow no other account.`;
}
