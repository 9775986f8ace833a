import { configKey } from "../src/model/place";
import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { isGiven } from "../src/model/values";
import { fallbackVariable, regionOf, REGIONS } from "../src/providers";
import type { Target } from "../src/providers/target";
import { pinCommand } from "./shared/commands";
import { deployedFix } from "./shared/deployed-fix";
import { mayComeFromEsc } from "./shared/environments";
import { isDefaultProvider } from "./shared/providers";
import { stacksLacking, stackSubject } from "./shared/stack-files";
import { IF_MOVED, quote } from "./shared/wording";

export const defaultProviderRegion: Policy<"default-provider-region"> = {
  name: "default-provider-region",
  displayName: "Default providers have a region in stack config",
  description: "A default provider must take its region from the stack's config.",
  level: "mandatory",
  severity: "critical",
  tags: ["providers", "region", "replacement"],
  remediation: "Run `pulumi config set <package>:region` with the region that `pulumi stack export` shows.",
  needs: ["source", "stacks", "state"],

  checkResource(provider, run) {
    const region = regionOf(providerPackage(provider));
    if (!region || !isDefaultProvider(provider, run)) return [];
    // The plugin copies the shell's region into props, so they count only in an audit, which has no stack config.
    const inProps = isGiven(provider.props.region);
    if (run.stack ? run.stack.config.has(configKey(region)) : inProps) return [];
    const variable = fallbackVariable(region, run);
    if (region.optional && !inProps && !variable) return [];
    const doubt = mayComeFromEsc(region, run);
    if (doubt) return doubt;
    const here = variable ? ` (here, from ${variable})` : "";
    const what = `The default ${region.package} provider takes its region from whoever runs Pulumi${here}.`;
    const subject = run.stack && stackSubject(region, run.stack.name);
    // Each version of the package has a default provider, and one line of config pins them all.
    const group = configKey(region);
    return [{ urn: provider.urn, message: message(what, deployedFix(region, run) ?? fix(region)), subject, group }];
  },

  checkFiles: (files, context) =>
    REGIONS.filter((region) => !region.optional).flatMap((region) =>
      stacksLacking(region, files, context, {
        message: ({ name }) => {
          const what = `In stack ${quote(name)}, the default ${region.package} provider takes its region from whoever runs Pulumi.`;
          return message(what, fix(region, name));
        },
      }),
    ),
};

function message(what: string, fix: string): string {
  return lines(what, `On a machine where that differs or is unset, ${IF_MOVED}.`, fix);
}

function fix(region: Target, stack?: string): string {
  return lines(
    `Fix: ${pinCommand(region, stack)}`,
    "`pulumi stack export` shows that region. Any other value can replace or strand the resources.",
  );
}
