import { CouldNotTell } from "../../src/model/could-not-tell";
import type { Run } from "../../src/model/policy";
import { fallbackVariable } from "../../src/providers";
import type { Target } from "../../src/providers/target";

/**
 * Returns a CouldNotTell if the variable that fills in a setting may come from ESC. Pulumi puts an environment's
 * `environmentVariables` into its own process, where they look like the shell's. The only sign is `environment:` in the
 * stack's file.
 */
export function mayComeFromEsc(placement: Target, run: Run): CouldNotTell | undefined {
  const variable = fallbackVariable(placement, run);
  if (!variable || run.files instanceof CouldNotTell) return undefined;
  // The engine may put an organisation before the name.
  const stack = run.stack?.name.split("/").at(-1);
  if (!run.files.stacks.some(({ name, usesEnvironment }) => name === stack && usesEnvironment)) return undefined;
  return new CouldNotTell(
    `The ${placement.package} ${placement.noun} comes from ${variable}, which the stack's ESC environment or a shell may have set.`,
  );
}
