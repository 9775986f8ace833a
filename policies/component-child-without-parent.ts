import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles } from "../src/model/policy";
import type { StrayChild } from "../src/model/source";
import { lines } from "../src/model/text";
import { aliasToNoParent } from "./shared/aliases";
import { describe } from "./shared/wording";

/** Packages, and a function, that work on the machine that runs Pulumi, so that any provider gives the same result. */
const LOCAL_PACKAGE = /^(archive|cloudinit|command|local|null|random|std|time|tls)$/;
const LOCAL_FUNCTION = /^get_?policy_?document/i;

/** The option that makes a child. */
const PARENT: Record<StrayChild["language"], string> = {
  typescript: "parent: this",
  python: "parent=self",
  go: "pulumi.Parent(<the component>)",
  csharp: "Parent = this",
  java: ".parent(this)",
};

export const componentChildWithoutParent: Policy<"component-child-without-parent"> = {
  name: "component-child-without-parent",
  displayName: "What a component creates has a parent",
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
    if (LOCAL_PACKAGE.test(child.package ?? "") || LOCAL_FUNCTION.test(child.className)) return [];
    const fallback = child.package
      ? `It uses the default ${child.package} provider`
      : "Its resources use default providers";
    const message = lines(
      `${describe(child)} in the component ${child.component} has neither a parent nor a provider.`,
      `${fallback} whichever the component is given, and so perhaps another region, account or cluster.`,
      ...fix(child),
    );
    return { message, location: child.location, identity: `${describe(child)} in ${child.component}` };
  });
}

function fix({ kind, language }: StrayChild): string[] {
  const parent = PARENT[language];
  if (kind === "invoke" || kind === "read") {
    return [
      `Fix: add ${parent} to its options.`,
      "Where the component's provider gives another answer, what is built on it changes, so preview it.",
    ];
  }
  return [
    `Fix: add ${parent} to its options, and ${aliasToNoParent(language)}`,
    "A parent changes the URN, so without that alias a deployed resource is replaced.",
    "Moving to the component's provider replaces it too, if that points elsewhere or Pulumi CLI is before 3.151.0.",
  ];
}
