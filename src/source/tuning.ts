// V8's settings for a run. They change time and memory, and no result.
import { getHeapStatistics, setFlagsFromString } from "node:v8";

/** With this many files, optimised WebAssembly repays the time that compiling it takes. */
const MANY_FILES = 200;
/** How far the heap may grow before it is marked again. Nearly all that survives is a summary, so marking frees little. */
const GROWTH_PERCENT = 300;
/** Ample room for the summary of one character of source, and for its analysis. */
const BYTES_PER_CHARACTER = 40;

/** Fits V8 to a run over about this many files. */
export function tuneV8(fileCount: number): void {
  if (fileCount < MANY_FILES) {
    // V8 would optimise the grammar's huge lexer in the background, and not let the process end before it is done.
    setFlagsFromString("--liftoff-only");
    return;
  }
  // The front ends and the analysis recurse through many small functions. Inlining more than the smallest of them takes
  // the compiler seconds, which no run wins back.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=0");
  // Threads that copy what survives mostly wait.
  setFlagsFromString("--no-parallel-scavenge");
  expectSource(0);
  if (parseInt(process.versions.node) > 22) {
    // Summaries outlive the young generation anyway, and recent Nodes would let that grow by over 100 MB.
    setFlagsFromString("--semi-space-growth-factor=1");
    // They also have a quicker compiler, which is enough for all but the hottest functions.
    setFlagsFromString("--invocation-count-for-turbofan=100000");
  } else {
    // These steps of the compiler cost more than they save. Without the first, `for … of` allocates at every turn, so
    // the hottest loops go by index.
    setFlagsFromString("--no-turbo-escape --no-turbo-loop-peeling --no-polymorphic-inlining");
  }
}

/** Puts off marking the heap until this many more characters of source have been summarised. */
export function expectSource(characters: number): void {
  const percent = Math.round((100 * BYTES_PER_CHARACTER * characters) / getHeapStatistics().used_heap_size);
  setFlagsFromString(`--heap-growing-percent=${Math.max(percent, GROWTH_PERCENT)}`);
}
