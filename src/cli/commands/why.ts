import { resolve } from "node:path";
import { PulumiArguments } from "../../launch/arguments";
import { exitCodeOf } from "../../launch/child";
import { findPulumi } from "../../launch/executable";
import { CouldNotTell, told } from "../../model/could-not-tell";
import type { Explanation } from "../../model/explanation";
import type { Project } from "../../model/project";
import type { SourceFacts } from "../../model/source";
import { projectInUrn } from "../../model/urn";
import { findOwningProjectFile, readProject } from "../../project/project-file";
import { printError, printParagraph } from "../../report/terminal";
import * as json from "../../report/why/json";
import * as markdown from "../../report/why/markdown";
import * as text from "../../report/why/text";
import type { Plan } from "../../why/plan/plan";
import { readSavedPlan } from "../../why/plan/saved";
import { Interrupted, previewPlan } from "../../why/preview";
import { parseArguments, unknownName } from "../arguments";
import { EXIT, UsageError } from "../exit-code";
import { Progress } from "../progress";

const OPTIONS = {
  stack: { type: "string", short: "s" },
  input: { type: "string" },
  format: { type: "string" },
  "fail-on": { type: "string" },
} as const;
const PREVIEW_FLAG = /^(?:-C|--(?:cwd|refresh|target|replace|config|policy-pack))\b/;
const FORMATS = new Map(Object.entries({ text, json, markdown }));
const FAILS_ON = new Map<string, (explanation: Explanation) => boolean>([
  ["risky", ({ causes }) => causes.some(({ isRisky }) => isRisky)],
  ["any", ({ causes }) => causes.length > 0],
  ["never", () => false],
]);

export async function run(args: string[]): Promise<number> {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const misplaced = args.slice(0, end).find((arg) => PREVIEW_FLAG.test(arg));
  if (misplaced) throw new UsageError(`Flags for the preview go after --, as in: safe-providers why -- ${misplaced}`);
  const { values } = parseArguments(args.slice(0, end), OPTIONS, 0);
  const { stack, input, format: formatName = "text", "fail-on": failOn = "risky" } = values;
  const [format, fails] = [FORMATS.get(formatName), FAILS_ON.get(failOn)];
  if (!format) throw unknownName("format", formatName, [...FORMATS.keys()]);
  if (!fails) throw unknownName("--fail-on value", failOn, [...FAILS_ON.keys()]);
  const flags = new PulumiArguments([...(stack ? ["--stack", stack] : []), ...args.slice(end + 1)]);
  if (input !== undefined && end + 1 < args.length)
    throw new UsageError("--input runs no preview, so it takes no flags for one.");
  const taken = ["event-log", "output", "remote", "help"].find((name) => flags.has(name));
  if (taken) throw new UsageError(`why cannot read a preview that is run with --${taken}.`);

  let explanation: Explanation;
  try {
    explanation = await explainPreview(input, flags);
  } catch (error) {
    if (error instanceof Interrupted) return exitCodeOf(error.signal);
    if (!(error instanceof CouldNotTell)) throw error;
    explanation = { causes: [], notes: [], errors: [error.message] };
  }
  for (const error of explanation.errors) printParagraph(printError, error.replaceAll("\t", "    "));
  process.stdout.write(format.render(explanation));
  if (explanation.errors.length > 0) return EXIT.trouble;
  return fails(explanation) ? EXIT.blocked : EXIT.ok;
}

async function explainPreview(input: string | undefined, flags: PulumiArguments): Promise<Explanation> {
  const cwd = resolve(flags.value("cwd") ?? "");
  const reading = input === undefined ? preview(flags, cwd) : readSavedPlan(input);
  // The rest loads while the preview runs.
  const [plan, { explain, needsSource }] = await Promise.all([reading, import("../../why/explain")]);
  const project = projectOf(plan, cwd);
  const source = project && needsSource(plan) ? await sourceOf(project) : undefined;
  const stack = flags.value("stack") ?? /^urn:pulumi:(.*?)::/.exec(plan.root ?? "")?.[1];
  return explain({ plan, stack, project, source });
}

async function preview(flags: PulumiArguments, cwd: string): Promise<Plan> {
  const progress = new Progress(process.stderr);
  const pulumi = { executable: findPulumi(process.env), cwd, env: process.env };
  const onProgress = ({ resourcesSeen }: Plan): void => progress.previewed(resourcesSeen);
  return previewPlan({ pulumi, flags: flags.args, onProgress }).finally(() => progress.clear());
}

/** The project here, unless the plan is another's. */
function projectOf({ root }: Plan, cwd: string): Project | undefined {
  const file = findOwningProjectFile(cwd);
  const project = file === undefined ? undefined : told(() => readProject(file));
  return project instanceof CouldNotTell || project?.name !== projectInUrn(root ?? "") ? undefined : project;
}

async function sourceOf({ dir, file }: Project): Promise<SourceFacts | undefined> {
  const [{ gather }, { SourceAnalyser }] = await Promise.all([
    import("../../runner/gather"),
    import("../../source/analyser"),
  ]);
  const gathered = await gather({ dir, projectFile: file, sourceFiles: [] }, new Set(["source"]), new SourceAnalyser());
  const source = gathered instanceof CouldNotTell ? undefined : gathered.files.source;
  // With no file there is no program that we could read.
  return source?.files.length === 0 ? undefined : source;
}
