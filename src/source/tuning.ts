import { setFlagsFromString } from "node:v8";

/** With this many files, optimised WebAssembly repays the time that compiling it takes. */
const MANY_FILES = 200;

/** Fits V8 to a run over about this many files. It changes time and memory, and no result. */
export function tuneV8(fileCount: number): void {
  if (fileCount < MANY_FILES) {
    // V8 would optimise the grammar's huge lexer in the background, and not let the process end before it is done.
    setFlagsFromString("--liftoff-only");
    return;
  }
  // The front ends and the analysis recurse through many small functions. Inlining more than the smallest of them takes
  // the compiler seconds, which no run wins back.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=0");
  // Nearly all that survives is a summary, which stays. Threads that copy it mostly wait, and marking it frees little.
  setFlagsFromString("--no-parallel-scavenge");
  setFlagsFromString("--heap-growing-percent=300");
  // Summaries outlive the young generation anyway, and recent Nodes would let that grow by over 100 MB.
  if (parseInt(process.versions.node) > 22) setFlagsFromString("--semi-space-growth-factor=1");
}
