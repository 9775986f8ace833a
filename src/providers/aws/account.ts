import { labelOf } from "../../model/allowed-moves";
import { stackFlag } from "../../model/commands";
import type { Difference, Mark, Shell } from "../../model/place";
import type { Properties } from "../../model/resource";
import { hasDefaultProviderUrn } from "../../model/urn";
import { isGiven } from "../../model/values";
import { InputReader } from "../inputs";
import { ACCOUNT, namesRole, profileMark, ROLE_INPUTS, roleMark } from "../roles";
import { inputsOf, type Succession, type Target } from "../target";
import { accountIn } from "./arn";
import { credentialsOf } from "./credentials";
import { FILE_INPUTS } from "./profiles";
import { majorOf } from "./release";

/** Providers whose values for these inputs are equal run as the same identity. */
export const IDENTITY_INPUTS = ["profile", "accessKey", "endpoints", ...ROLE_INPUTS, ...FILE_INPUTS];

export function account(pulumiPackage: string): Target {
  const target: Target = {
    ...ACCOUNT,
    package: pulumiPackage,
    pinning: "on request",
    // A role's ARN holds its account. A profile does not pin one, as each machine defines its own profiles.
    alternatives: ROLE_INPUTS,
    marksOf: (inputs, shell) => accountMarks(pulumiPackage, inputs, shell),
    isHarmless: (difference, succession) => isHarmless(target, difference, succession),
    evidenceIn: accountIn,
    trustsEvidence: true,
    sharedThrough: IDENTITY_INPUTS,
    shellFix,
    otherWaysOut,
    wayBack: (succession, difference) => wayBack(target, succession, difference),
  };
  return target;
}

/** aws 7 has only `assumeRoles`, and ignores `assumeRole`. */
function roleInputs(pulumiPackage: string, { version }: Properties): string[] {
  return ROLE_INPUTS.filter((key) => !(key === "assumeRole" && pulumiPackage === "aws" && majorOf(version) >= 7));
}

/** An account is known by its ID where a role, the one allowed account or the credentials show it, else by the profile. */
function accountMarks(pulumiPackage: string, inputs: InputReader, shell?: Shell): (Mark | undefined)[] {
  const { props } = inputs.settings;
  const roles = roleInputs(pulumiPackage, props);
  const role = roleMark(inputs, roles);
  if (role) return [role];
  const profile = profileMark(inputs);
  const allowed = inputs.list("allowedAccountIds");
  if (allowed.length === 1) return [inputs.mark("value", "allowedAccountIds", allowed[0]), profile];

  const value = shell && !namesRole(props, roles) ? credentialsOf(pulumiPackage, props, shell).account : undefined;
  // An account outside `allowedAccountIds` is left to the provider, which asks AWS and refuses it if need be.
  const isUsable = value !== undefined && (allowed.length === 0 || allowed.map(String).includes(value));
  return [isUsable ? { kind: "value", value, isSecret: false } : undefined, profile];
}

/** Whether a difference is harmless, where the accounts' IDs could not be compared. */
function isHarmless(target: Target, { before, after, move }: Difference, succession: Succession): boolean {
  if (move?.from.kind === "value" || before.encrypted) return false;
  const { old, provider, handover, shell } = succession;
  // State may show no account, while this machine knows where the deployed profile leads.
  const now = after.marks.find(({ kind }) => kind === "value");
  const [then] = accountMarks(target.package, new InputReader({ props: old.inputs }), shell);
  if (now && then && isGiven(old.inputs.profile)) return then.value === now.value;

  // aws-native's SDK copies AWS_PROFILE into an explicit provider, so it differs between colleagues.
  const { profile } = provider.props;
  const mayBeCopied = target.package === "aws-native" && !hasDefaultProviderUrn(provider);
  const isCopied = mayBeCopied && (!isGiven(profile) || profile === shell.env.AWS_PROFILE);
  // Adding `allowedAccountIds` for the first time does not change the account.
  const isFirstPin = !isGiven(old.inputs.allowedAccountIds);
  return inputsOf(target)
    .filter((key) => handover.changedInputs.includes(key))
    .every((key) => (key === "profile" && isCopied) || (key === "allowedAccountIds" && isFirstPin));
}

/** Where the provider's inputs are as deployed, it is the shell that has changed. */
function wayBack(target: Target, succession: Succession, difference: Difference): string {
  const { move } = difference;
  const { old, provider, handover } = succession;
  const isByShell =
    move?.from.kind === "value" && !inputsOf(target).some((key) => handover.changedInputs.includes(key));
  if (
    isGiven(provider.props.accessKey) &&
    isByShell &&
    !namesRole(provider.props, roleInputs(old.package, provider.props))
  ) {
    return `give the provider an accessKey of account ${labelOf(move.from)}.`;
  }
  return (isByShell ? shellFix(succession, labelOf(move.from)) : undefined) ?? ACCOUNT.wayBack(succession, difference);
}

function otherWaysOut(succession: Succession, difference: Difference): string[] {
  const { old, provider, stack } = succession;
  const id = difference.before.marks.find(({ kind, isSecret }) => kind === "value" && !isSecret)?.value ?? "";
  if (difference.move?.from.kind !== "profile" || !/^\d+$/.test(id))
    return ACCOUNT.otherWaysOut(succession, difference);
  const pin = hasDefaultProviderUrn(provider)
    ? `pulumi config set ${old.package}:allowedAccountIds '["${id}"]'${stackFlag(stack)}`
    : `give the provider allowedAccountIds: ["${id}"]`;
  return [`If it is the same account, let the provider make sure of that: ${pin}`];
}

function shellFix({ old, provider, shell }: Succession, deployed: string): string | undefined {
  const [name, inputs] = [old.package, provider.props];
  if (namesRole(inputs, roleInputs(name, inputs)) || isGiven(inputs.accessKey)) return undefined;
  if (new InputReader({ props: inputs }).list("allowedAccountIds").length === 1) return undefined;
  const { source } = credentialsOf(name, inputs, shell);
  return `give this shell the credentials of account ${deployed}. It now takes them from ${source}.`;
}
