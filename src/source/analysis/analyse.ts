import type { Construction, SourceFacts } from "../../model/source";
import type { Call, FileSummary, FunctionSummary } from "../summary";
import type { ProgramFrontEnd, SourceWorkspace } from "../workspace";
import { awaitedOutputs } from "./awaited-outputs";
import { CallIndex, sortCalls } from "./calls";
import { CreationSearch } from "./creation";
import { Describer } from "./describe";
import { SummaryEvaluator } from "./evaluator";
import { foreignProviders } from "./foreign-providers";
import { callbackGap, manifestGaps, syntaxGap } from "./gaps";
import { InheritedProviders } from "./inherited-providers";
import { Liveness } from "./liveness";
import { Origins } from "./origins";
import type { AnalysedProgram } from "./program";
import { strayChildren } from "./stray-children";
import { Trace } from "./trace";
import { Transforms } from "./transforms";
import { worthReading } from "./worth-reading";

/** The files of one language, and why each is looked at. */
export interface Coverage {
  /** Files that were asked for. All their code counts. */
  readonly named: ReadonlySet<string>;
  readonly entries: ReadonlySet<string>;
  /** The entry files and all that they import. Only the code that the program can use counts. */
  readonly reached: ReadonlySet<string>;
}

export function analyseLanguage(
  frontEnd: ProgramFrontEnd,
  workspace: SourceWorkspace,
  coverage: Coverage,
): SourceFacts {
  const { named, entries, reached } = coverage;
  const sources = [...new Set([...named, ...reached])].sort().map((path) => workspace.file(path));
  const own = sources.filter((source) => !source.isGenerated);
  const summaries = worthReading(own, reached, frontEnd, workspace);

  const evaluator = new SummaryEvaluator(frontEnd, workspace, summaries);
  const program = summaries.filter(({ path }) => reached.has(path));
  const liveness = new Liveness(program, entries, evaluator);
  const isReachable = (code: FunctionSummary): boolean => reached.has(code.file.path) && liveness.isLive(code);
  const counts = (code: FunctionSummary): boolean => named.has(code.file.path) || isReachable(code);

  const functions = summaries.flatMap((file) => file.functions);
  const calls = sortCalls(functions, evaluator);
  const sites = calls.sites.filter(({ call }) => counts(call.owner));
  const index = new CallIndex(evaluator, functions, calls.leading, calls.callers);
  const search = new CreationSearch(evaluator, index, summaries);
  const creations = search.search(sites);

  const trace = new Trace(evaluator, index, summaries);
  const transforms = new Transforms(trace, program, isReachable);
  const describer = new Describer(
    evaluator,
    new Origins(evaluator, sites, search.explored),
    workspace,
    trace,
    transforms,
    new InheritedProviders(trace, index, summaries),
  );
  const constructions = new Map<Call, Construction>();
  for (const { call, resource } of calls.made) {
    if (counts(call.owner)) constructions.set(call, describer.construction(call, resource, isReachable(call.owner)));
  }
  const creatingApplies = [...creations].map(([site, creation]) => describer.creatingApply(site, creation));
  const analysed: AnalysedProgram = {
    ...{ evaluator, workspace, index, trace, transforms, constructions, sites },
    files: summaries,
    functions: functions.filter(counts),
    counts,
    isReachable,
    runByCallbacks: search.explored,
  };

  const runByCallbacks = new Set<FileSummary>([...search.explored].map(({ file }) => file));
  const gaps = [...new Set([...summaries, ...runByCallbacks])].flatMap((summary) => {
    const file = workspace.file(summary.path);
    const blind = summary.blindSpots.map(({ reason, ...span }) => ({
      location: file.locate(span),
      cause: "unsupported" as const,
      reason,
    }));
    const gap = syntaxGap(file, summary, frontEnd.language, runByCallbacks.has(summary));
    return [...(reached.has(summary.path) ? blind : []), ...(gap ? [gap] : [])];
  });
  const doubts = [...search.doubts].map(([{ call }, doubt]) =>
    callbackGap(workspace.file(call.owner.file.path), call, doubt),
  );

  return {
    files: own.map(({ path }) => path),
    constructions: [...constructions.values()].sort(byLocation),
    creatingApplies: creatingApplies.sort(byLocation),
    awaitedOutputs: awaitedOutputs(analysed).sort(byLocation),
    strayChildren: strayChildren(analysed).sort(byLocation),
    foreignProviders: foreignProviders(analysed).sort(byLocation),

    unchecked: [
      ...own.flatMap(({ failure }) => failure ?? []),
      ...gaps,
      ...doubts,
      ...manifestGaps(summaries, frontEnd, workspace),
    ].sort(byLocation),
    waiverComments: own.flatMap(({ waiverComments }) => waiverComments),
    garbled: own.filter(({ syntaxErrors }) => syntaxErrors.length > 0).map(({ path }) => path),
  };
}

function byLocation(
  { location: a }: Pick<Construction, "location">,
  { location: b }: Pick<Construction, "location">,
): number {
  return a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
}
