import type { Mark, Shell } from "../../model/place";
import type { Properties } from "../../model/resource";
import { isGiven } from "../../model/values";
import type { InputReader } from "../inputs";
import { profileMark, roleMark } from "../roles";
import { profileOf } from "./profiles";

/** With one of these inputs or variables, a profile does not decide the account. */
const OTHER_INPUTS = ["accessKey", "endpoints", "skipRequestingAccountId"];
const OTHER_VARIABLES = ["AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY", "AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_ENDPOINT_URL"];

/** An account is known by its ID where a role, the one allowed account or the profile shows it, else by the profile. */
export function accountMarks(inputs: InputReader, shell?: Shell): (Mark | undefined)[] {
  const role = roleMark(inputs);
  if (role) return [role];
  const profile = profileMark(inputs);
  const allowed = inputs.list("allowedAccountIds");
  const only = allowed.length === 1 ? inputs.mark("value", "allowedAccountIds", allowed[0]) : undefined;
  return [only ?? (shell && accountOfShell(inputs.settings.props, shell)), profile];
}

function accountOfShell(props: Properties, shell: Shell): Mark | undefined {
  const isOverridden =
    OTHER_INPUTS.some((key) => isGiven(props[key]) && props[key] !== "false" && props[key] !== false) ||
    OTHER_VARIABLES.some((name) => shell.env[name]);
  const value = isOverridden ? undefined : profileOf(props, shell)?.account;
  return value ? { kind: "value", value, isSecret: false } : undefined;
}
