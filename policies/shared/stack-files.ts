import type { FileFinding } from "../../src/model/finding";
import { configKey } from "../../src/model/place";
import type { FilesContext, ProjectFiles } from "../../src/model/policy";
import type { StackFile } from "../../src/model/project";
import type { Target } from "../../src/providers/target";
import { doubtAboutDefaultProvider, userOfDefaultProvider } from "./default-provider-use";
import { quote } from "./wording";

/** Ties a default provider in a deployment to its stack's file. The engine may put an organisation before the name. */
export function stackSubject(placement: Pick<Target, "package" | "key">, stack: string): string {
  return `${configKey(placement)} in ${stack.slice(stack.lastIndexOf("/") + 1)}`;
}

interface StackRule {
  /** Whether the stack needs no value for the key. */
  readonly excused?: (stack: StackFile) => boolean;
  readonly message: (stack: StackFile) => string;
}

/** One finding for each stack whose default provider is surely used and lacks a setting; a note where files cannot tell. */
export function stacksLacking(
  placement: Target,
  files: ProjectFiles,
  context: FilesContext,
  rule: StackRule,
): FileFinding[] {
  if (!files.project) return [];
  const key = configKey(placement);
  const isLacking = (stack: StackFile): boolean =>
    !stack.config.has(key) && !stack.config.disablesDefaultProvider(placement.package) && !rule.excused?.(stack);
  if (files.stacks.length > 0 && !files.stacks.some(isLacking)) return [];
  const user = userOfDefaultProvider(files.source, placement.package);
  if (!user) {
    const doubt = doubtAboutDefaultProvider(files.source, placement.package);
    const lacking = doubt ? files.stacks.filter(isLacking).map(({ name }) => quote(name)) : [];
    if (doubt && lacking.length > 0) {
      const stacks = lacking.length === 1 ? `stack ${lacking[0]}` : `${lacking.length} stacks`;
      const message = `${key} is not set for ${stacks} of project ${quote(files.project.name)}. ${doubt.reason}, so only a preview can tell whether that matters.`;
      context.note({ message, location: doubt.location });
    }
    return [];
  }
  if (files.stacks.length === 0) {
    const location = { file: files.project.file, line: 1, column: 1 };
    const why = files.hasUncheckedStacks
      ? "None of the project's stack files was checked"
      : "The project has no stack files";
    context.note({
      message: `${why}, so only a preview can tell whether ${key} is set.`,
      location,
    });
  }
  return files.stacks.filter(isLacking).flatMap((stack) => {
    const { name, location } = stack;
    if (stack.usesEnvironment) {
      const message = `Stack ${quote(name)} is configured through ESC, so only a preview can tell whether ${key} is set.`;
      context.note({ message, location });
      return [];
    }
    const related = [{ ...user.location, message: `uses the default ${placement.package} provider` }];
    return [{ message: rule.message(stack), location, related, identity: key, subject: stackSubject(placement, name) }];
  });
}
