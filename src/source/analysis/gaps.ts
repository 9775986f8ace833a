import { dirname, join } from "node:path";
import { InputError } from "../../files/input-error";
import type { UncheckedSource } from "../../model/source";
import type { Language, Workspace } from "../language";
import type { SourceFile } from "../source-file";
import type { Call, FileSummary, Import } from "../summary";
import type { Span } from "../syntax";
import { externalAt } from "../values";
import type { ProgramFrontEnd } from "../workspace";
import type { Doubt } from "./creation";

const CALL_OR_NEW = /[\w>\]]\s*\(|\bnew\b/;
const PULUMI_IMPORT = /\b(import|using|from)\b(?! type\b).*pulumi/i;

/**
 * The first syntax error in a file that could hide a finding: an `apply` that was not parsed as a call, a broken import
 * of an SDK, or a broken call in a file that mentions Pulumi or `apply` or that a callback runs.
 */
export function syntaxGap(
  file: SourceFile,
  summary: FileSummary,
  { applyNames }: Language,
  isRunByCallback: boolean,
): UncheckedSource | undefined {
  const { text, syntaxErrors } = file;
  if (syntaxErrors.length === 0) return undefined;
  const applyToken = new RegExp(`(?<=\\.\\s{0,80})(?:${applyNames.join("|")})\\s*[(<[]`, "g");
  const applies = [...text.matchAll(applyToken)].map(({ index }) => index);
  const callees = new Set(
    summary.functions.flatMap(({ calls }) => calls.map(({ callee }) => callee.kind === "member" && callee.start)),
  );
  const lost = applies.filter((start) => !callees.has(start));
  const matters = isRunByCallback || applies.length > 0 || /pulumi/i.test(text);

  const hides = ({ start, end }: Span): boolean => {
    const lineStart = text.lastIndexOf("\n", start);
    const lineEnd = text.indexOf("\n", end);
    if (lost.some((at) => at > lineStart && (lineEnd < 0 || at < lineEnd))) return true;
    const line = text.slice(lineStart + 1, lineEnd < 0 ? undefined : lineEnd);
    if (applies.length > 0 && PULUMI_IMPORT.test(line.slice(0, 200))) return true;
    return matters && CALL_OR_NEW.test(text.slice(start, end + 1));
  };
  const error = syntaxErrors.find(hides);
  if (!error) return undefined;
  const location = file.locate({ start: error.start, end: error.start + 1 });
  return { location, cause: "syntax", reason: "has syntax here that could not be parsed and could hide a finding" };
}

const DOUBTS: Readonly<Record<Doubt, string>> = {
  candidates: "may call one of several functions, and some of those create a resource",
  limit: "calls code that is beyond the limits of the analysis",
  missing: "calls into a module of the repository whose source is missing",
};

/** The gap for an `apply` whose callback may or may not create a resource. */
export function callbackGap(file: SourceFile, call: Call, doubt: Doubt): UncheckedSource {
  const { callee, statement } = call;
  const span = callee.kind === "member" ? { start: callee.start, end: callee.start + callee.name.length } : call;
  return {
    location: file.locate(span, statement),
    cause: "unsupported",
    reason: `has an apply here whose callback ${DOUBTS[doubt]}`,
  };
}

/** The unreadable manifests that might have resolved one of these files' imports to code in the repository. */
export function manifestGaps(
  files: readonly FileSummary[],
  { language, resolver, program }: ProgramFrontEnd,
  workspace: Workspace,
): UncheckedSource[] {
  const { nearest, all } = language.manifests;
  const leavesRepository = (each: Import): boolean => {
    const { external } = resolver.resolve(each, program);
    if (external === undefined || external.startsWith("node:")) return false;
    const sdk = language.sdkSymbol(externalAt(external, []));
    return !sdk || sdk.thirdParty === true;
  };
  // Where files are reached by name, any name may come from another project, with no import.
  const needing = language.reachesByName
    ? files
    : files.filter(({ imports }) => imports.filter(leavesRepository).length > 0);
  const byFolder = new Map(needing.map((file) => [dirname(file.path), file]));
  // Makes the resolver read the manifests, since their errors are recorded only then.
  if (language.reachesByName) for (const file of byFolder.values()) resolver.reaches?.(file, program);
  const faults = workspace.gaps.filter((gap) => gap instanceof InputError);
  if (faults.length === 0) return [];
  const needed = new Set<string>();
  for (const start of byFolder.keys()) {
    const seen = new Set<string>();
    for (const folder of workspace.ancestors(start)) {
      for (const name of workspace.list(folder).files) {
        if (all?.test(name) || (nearest?.test(name) && !seen.has(name))) needed.add(join(folder, name));
        seen.add(name);
      }
    }
  }
  return faults
    .filter(({ file }) => needed.delete(file))
    .map(({ file, line = 1, reason }) => ({
      location: { file, line, column: 1 },
      cause: "manifest",
      reason: `could not be used to follow imports (${reason})`,
    }));
}
