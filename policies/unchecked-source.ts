import { CouldNotTell } from "../src/model/could-not-tell";
import type { FileFinding } from "../src/model/finding";
import type { Policy } from "../src/model/policy";
import { ROOT_STACK_TYPE } from "../src/model/resource";
import type { UncheckedSource } from "../src/model/source";
import { lines } from "../src/model/text";

const HARM = "A resource in apply, or a provider named from an Output, could go unreported.";

const FIXES: Readonly<Record<UncheckedSource["cause"], string>> = {
  missing: "make `main` in Pulumi.yaml, or the language's own manifest, lead to the program's source.",
  unreadable: "make it a readable text file.",
  "too-large": "split it, or move its data into a file that is not source.",
  syntax: "correct the syntax. If it is valid but recent, write that line in an older form.",
  manifest: "repair it, so that imports lead to the rest of the repository.",
  unsupported: "review this code yourself, and waive the finding with a reason.",
};

export const uncheckedSource: Policy<"unchecked-source"> = {
  name: "unchecked-source",
  displayName: "The program's source was checked",
  description: "The program's source must be found and readable, so that it can be checked.",
  level: "advisory",
  severity: "medium",
  tags: ["source", "coverage"],
  remediation: "Repair the file that the finding names, or set SAFE_PROVIDERS_PROJECT_DIR to the project's folder.",
  needs: ["source"],

  // Without the program's folder there is no file to point at, so this finding is reported on the stack.
  resourceType: ROOT_STACK_TYPE,
  checkResource({ urn }, { stack, files }) {
    if (!(files instanceof CouldNotTell)) return [];
    // An audit never has source, so the policy does not apply there.
    return stack ? [{ urn, message: lines("The program's source was not checked.", HARM, files.message) }] : files;
  },

  checkProgram: ({ source }) => findingsOf(source.unchecked),
  // The command reports a broken manifest as an error.
  checkFiles: ({ source }) => findingsOf(source.unchecked.filter(({ cause }) => cause !== "manifest")),
};

function findingsOf(unchecked: readonly UncheckedSource[]): FileFinding[] {
  return unchecked.map(({ location, cause, reason }) => ({
    message: lines(
      `The file ${reason}.`,
      `Source went unchecked. ${HARM}`,
      `Fix: ${FIXES[cause]} That replaces no resource.`,
    ),
    location,
    identity: cause,
  }));
}
