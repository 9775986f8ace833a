import { CouldNotTell } from "../src/model/could-not-tell";
import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles, Run } from "../src/model/policy";
import type { Construction } from "../src/model/source";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { isGiven } from "../src/model/values";
import { fallbackVariable, regionOf } from "../src/providers";
import type { Target } from "../src/providers/target";
import { engineSubject, holdsOnlySometimes, sourceSubject } from "./shared/constructions";
import { mayComeFromEsc } from "./shared/environments";
import { isDefaultProvider } from "./shared/providers";
import { describe, IF_MOVED, quote } from "./shared/wording";

export const explicitProviderRegion: Policy<"explicit-provider-region"> = {
  name: "explicit-provider-region",
  displayName: "Explicit providers are given a region",
  description: "An explicit provider should be given its region.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "region", "replacement"],
  remediation: "Pass `region` to the provider, with the region that `pulumi stack export` shows for it.",
  needs: ["source", "stacks"],

  checkResource(provider, run) {
    const region = regionOf(providerPackage(provider));
    if (!region || region.optional || isGiven(provider.props.region) || isDefaultProvider(provider, run)) return [];
    const doubt = mayComeFromEsc(region, run);
    if (doubt) return doubt;
    const subject = engineSubject(provider, run);
    // A YAML program has no SDK to copy the variable in, so `checkProgram` may already report this provider.
    const spoken = run.files instanceof CouldNotTell ? [] : hiddenByVariable(run.files, run);
    if (spoken.some((finding) => finding.subject === subject)) return [];
    const what = `The ${region.package} provider ${quote(provider.name)}`;
    return [{ urn: provider.urn, message: message(what, region, run), subject }];
  },

  checkProgram: hiddenByVariable,
  checkFiles: (files) => [...inSource(files, (region) => !region.optional), ...onSomeBranches(files)],
};

/** When the SDK fills the region in from the environment, only the source shows that the program gave none. */
function hiddenByVariable(files: ProjectFiles, run: Run): FileFinding[] {
  const isHidden = (region: Target): boolean =>
    !region.hidesVariable && fallbackVariable(region, run) !== undefined && !mayComeFromEsc(region, run);
  return inSource(files, isHidden, run);
}

function inSource({ source }: ProjectFiles, counts: (region: Target) => boolean, run?: Run): FileFinding[] {
  return source.constructions.flatMap((made) => {
    const region = made.kind === "provider" && regionOf(made.package);
    if (!region || !counts(region) || !made.inputs.complete || made.inputs.given.includes(region.key)) return [];
    return findingAt(made, message(describe(made), region, run));
  });
}

/** A preview needs no such check, since it sees the branch that was taken. */
function onSomeBranches({ source }: ProjectFiles): FileFinding[] {
  return source.constructions.flatMap((made) => {
    const region = made.kind === "provider" && regionOf(made.package);
    if (!region || region.optional || !holdsOnlySometimes(made, (keys) => keys.includes(region.key))) return [];
    const message = lines(
      `${describe(made)} is given a region only under a condition. Otherwise it takes one from whoever runs Pulumi.`,
      ...harmAndFix(region, "pass it a region on every branch, or stop the program where there is none"),
    );
    return findingAt(made, message);
  });
}

function findingAt(made: Construction, message: string): FileFinding {
  return { message, location: made.location, identity: describe(made), subject: sourceSubject(made) };
}

function message(provider: string, region: Target, run?: Run): string {
  const variable = run && fallbackVariable(region, run);
  return lines(
    `${provider} is given no region, so it takes one from whoever runs Pulumi${variable ? ` (here, from ${variable})` : ""}.`,
    ...harmAndFix(region, "pass it a region"),
  );
}

function harmAndFix(region: Target, fix: string): string[] {
  return [
    `On a machine where that differs or is unset, ${IF_MOVED}.`,
    `Fix: ${fix}. An explicit provider does not read ${region.package}:region from the stack's config.`,
    "Use the region that `pulumi stack export` shows for its resources. Any other value can replace or strand them.",
  ];
}
