// Targets that a provider is given, in a form that does not do what its author means.
import type { Construction } from "../../src/model/source";
import { lines } from "../../src/model/text";

/** The releases of the aws provider that have only `assumeRoles`. */
export const WITHOUT_ASSUME_ROLE = ">=7.0.0";

/** `fix` says where to put the ID. */
export function projectNumberMessage(provider: string, fix: string): string {
  return lines(
    `${provider} is given its project by number, not by ID.`,
    "Resources record the project's ID, so later updates can see a changed project and replace them.",
    `Fix: ${fix}`,
    "`gcloud projects describe <the number>` shows the ID. Preview before you update.",
    "If provider-target-changed takes the new spelling for a move, allow it with the entry that it prints.",
  );
}

export function hasOnlyAssumeRole({ package: pulumiPackage, inputs }: Construction): boolean {
  return pulumiPackage === "aws" && inputs.given.includes("assumeRole") && !inputs.given.includes("assumeRoles");
}

export function droppedRoleMessage(provider: string): string {
  return lines(
    `${provider} is given \`assumeRole\`, which version 7 of the aws provider replaced with \`assumeRoles\`.`,
    "The role is not assumed. Unless the program fails, it uses the credentials of whoever runs Pulumi.",
    "Fix: pass the role as the one item of the list `assumeRoles`.",
    "First check in `pulumi stack export` which account its resources are in. A change of account leaves them behind there.",
  );
}
