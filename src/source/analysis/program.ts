import type { Construction } from "../../model/source";
import type { Call, FileSummary, FunctionSummary } from "../summary";
import type { SourceWorkspace } from "../workspace";
import type { ApplySite, CallIndex } from "./calls";
import type { SummaryEvaluator } from "./evaluator";
import type { Trace } from "./trace";
import type { Transforms } from "./transforms";

/** What is known of one language's code once its constructions are described. Further searches start from it. */
export interface AnalysedProgram {
  readonly evaluator: SummaryEvaluator;
  readonly files: readonly FileSummary[];
  readonly workspace: SourceWorkspace;
  readonly index: CallIndex;
  readonly trace: Trace;
  readonly transforms: Transforms;
  /** The code whose mistakes are reported. */
  readonly functions: readonly FunctionSummary[];
  /** Whether a function is in `functions`. */
  readonly counts: (code: FunctionSummary) => boolean;
  /** Whether the program's entry point can lead to a function. */
  readonly isReachable: (code: FunctionSummary) => boolean;
  readonly constructions: ReadonlyMap<Call, Construction>;
  readonly sites: readonly ApplySite[];
  readonly runByCallbacks: ReadonlySet<FunctionSummary>;
}
