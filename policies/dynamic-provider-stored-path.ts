import { PNPM_FIXED_IN, versionedPathIn } from "../src/knowledge/dynamic-providers";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { deployedAs } from "../src/state/deployed-as";
import { quote } from "./shared/wording";

export const dynamicProviderStoredPath: Policy<"dynamic-provider-stored-path"> = {
  name: "dynamic-provider-stored-path",
  displayName: "Dynamic providers survive an upgrade of their packages",
  description: "A dynamic provider's stored code should not require a path that holds a package's version.",
  level: "advisory",
  severity: "medium",
  tags: ["providers", "dynamic", "state"],
  remediation: "Load the package with `require` inside the provider's methods, and run `pulumi up` without a refresh.",
  needs: ["state"],

  checkResource(resource, { state }) {
    const { urn, type, name, props } = resource;
    // The engine shows a policy no input that starts with two underscores, so in a run only state has the code.
    const stored = state instanceof CouldNotTell ? undefined : deployedAs(resource, state)?.requiredPath;
    const path = stored ?? versionedPathIn(type, props);
    if (path === undefined) return state instanceof CouldNotTell && !("__provider" in props) ? state : [];
    const upgrade = path.includes(".pnpm/") ? `upgrade @pulumi/pulumi to ${PNPM_FIXED_IN} or later, or ` : "";
    const message = lines(
      `State holds code for the dynamic resource ${quote(name)} that requires ${quote(path)}.`,
      "Once that package is upgraded the path is gone, and a refresh or deletion fails with `Cannot find module`.",
      `Fix: ${upgrade}load the package with \`require\` inside the provider's methods, not at the top of the file.`,
      "Then run `pulumi up` without a refresh, to store the new code. That replaces nothing, unless the provider's `diff` says so.",
    );
    return [{ urn, message, group: path }];
  },
};
