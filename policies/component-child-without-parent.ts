import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles } from "../src/model/policy";
import type { StrayChild } from "../src/model/source";
import { lines } from "../src/model/text";
import { aliasToNoParent } from "./shared/aliases";
import { describe } from "./shared/wording";

/** Packages that work on the machine that runs Pulumi, so that any provider gives the same result. */
const LOCAL_PACKAGE = /^(archive|cloudinit|command|local|null|random|std|time|tls)$/;

/** For each language: the `parent` option, and how a component's own code refers to the component. */
const PARENT: Record<StrayChild["language"], { option: (parent: string) => string; self: string }> = {
  typescript: { option: (parent) => `parent: ${parent}`, self: "this" },
  python: { option: (parent) => `parent=${parent}`, self: "self" },
  go: { option: (parent) => `pulumi.Parent(${parent})`, self: "<the component>" },
  csharp: { option: (parent) => `Parent = ${parent}`, self: "this" },
  java: { option: (parent) => `.parent(${parent})`, self: "this" },
};

export const componentChildWithoutParent: Policy<"component-child-without-parent"> = {
  name: "component-child-without-parent",
  displayName: "A component's resources have a parent",
  description: "A resource or invoke in a component should be given a parent or a provider.",
  level: "advisory",
  severity: "medium",
  tags: ["providers", "components", "source"],
  remediation: "Make the component its parent. A resource that is already deployed also needs an alias to no parent.",
  needs: ["source"],

  // To the engine such a child looks like any resource at the top of the stack.
  checkProgram: inSource,
  checkFiles: inSource,
};

function inSource({ source }: ProjectFiles): FileFinding[] {
  return source.strayChildren.flatMap((child) => {
    if (LOCAL_PACKAGE.test(child.package ?? "")) return [];
    const { component, helper, location } = child;
    const where = helper ? `in ${helper}, which the component ${component} uses,` : `in the component ${component}`;
    const fallback = child.package
      ? `It uses the default ${child.package} provider`
      : "Its resources use default providers";
    const message = lines(
      `${describe(child)} ${where} has neither a parent nor a provider.`,
      `${fallback} even if the component is given another, and so perhaps the wrong region, account or cluster.`,
      ...fix(child),
    );
    // A helper is one mistake, however many components use it.
    return { message, location, identity: `${describe(child)} in ${helper ?? component}` };
  });
}

function fix(child: StrayChild): string[] {
  if (child.kind === "invoke" || child.kind === "read") {
    return [
      `Fix: ${addParent(child)}.`,
      "Where the component's provider gives another answer, what is built on it changes, so preview it.",
    ];
  }
  return [
    `Fix: ${addParent(child)}, and ${aliasToNoParent(child.language)}`,
    ...(child.takesNoOptions ? [`First make ${child.label} take options, and register itself with them.`] : []),
    "A parent changes the URN, so without that alias a deployed resource is replaced.",
    "Moving to the component's provider replaces it too, if that points elsewhere or the Pulumi CLI is older than 3.151.0.",
  ];
}

function addParent({ language, canNameComponent, helper }: StrayChild): string {
  const { option, self } = PARENT[language];
  if (canNameComponent) return `add ${option(self)} to its options`;
  if (!helper) return `move it into the body of the component's constructor. There add ${option(self)} to its options`;
  return `pass the component to ${helper} as a new parameter, parent. Then add ${option("parent")} to the options here`;
}
