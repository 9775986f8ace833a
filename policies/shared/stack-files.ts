import { configKey } from "../../src/knowledge/placement";
import type { FileFinding } from "../../src/model/finding";
import type { Target } from "../../src/model/place";
import type { FilesContext, ProjectFiles } from "../../src/model/policy";
import type { StackFile } from "../../src/model/project";
import { firstUserOfDefaultProvider } from "./providers";
import { quote } from "./wording";

/** Ties a default provider in a deployment to its stack's file. The engine may put an organisation before the name. */
export function stackSubject(placement: Target, stack: string): string {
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
  const user = firstUserOfDefaultProvider(files.source, placement.package);
  if (!user || !files.project) return [];
  const key = configKey(placement);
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
  return files.stacks.flatMap((stack) => {
    const { name, config, location } = stack;
    if (config.has(key) || config.disablesDefaultProvider(placement.package) || rule.excused?.(stack)) return [];
    if (stack.usesEnvironment) {
      const message = `Stack ${quote(name)} is configured through ESC, so only a preview can tell whether ${key} is set.`;
      context.note({ message, location });
      return [];
    }
    const related = [{ ...user.location, message: `uses the default ${placement.package} provider` }];
    return [{ message: rule.message(stack), location, related, identity: key, subject: stackSubject(placement, name) }];
  });
}
