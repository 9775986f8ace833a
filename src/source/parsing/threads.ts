import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { type FlatTree, parseAll, type ParseRequest } from "./parser";

export interface ParseJob {
  request(): ParseRequest;
  /** Takes the tree. Without one it parses the file itself. */
  finish(parsed?: FlatTree): void;
}

/** Parsing many files before summarising any keeps the parser in the processor's caches. */
const BATCH = 16;
/** The thread has its next batches in hand while the main thread is busy. */
const BATCHES_AHEAD = 3;

/**
 * Parses on this thread and on one more. A third would cost memory and gain little, as trees are summarised here. It only
 * saves time: whatever the other thread fails to deliver is parsed later, when its summary is asked for.
 */
export async function parseOnThreads(jobs: readonly ParseJob[]): Promise<void> {
  const waiting = [...jobs];
  const finished = Promise.allSettled(availableParallelism() > 1 ? [runThread(waiting)] : []);
  while (waiting.length > 0) {
    const batch = waiting.splice(-BATCH);
    finishAll(batch, await parseAll(batch.map((job) => job.request())));
    await setImmediate();
  }
  await finished;
}

function finishAll(batch: readonly ParseJob[], trees: readonly FlatTree[]): void {
  batch.forEach((job, position) => job.finish(trees[position]));
}

function runThread(waiting: ParseJob[]): Promise<void> {
  return new Promise((resolve) => {
    const worker = new Worker(join(__dirname, "thread.js"), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    const sent: ParseJob[][] = [];
    const sendMore = (): void => {
      while (sent.length < BATCHES_AHEAD && waiting.length > 0) {
        const batch = waiting.splice(0, BATCH);
        sent.push(batch);
        worker.postMessage(batch.map((job) => job.request()));
      }
      if (sent.length === 0) void worker.terminate();
    };
    worker.on("message", (trees: FlatTree[]) => {
      const batch = sent.shift() ?? [];
      sendMore();
      finishAll(batch, trees);
    });
    // An error is followed by the exit.
    worker.on("error", () => undefined);
    worker.on("exit", () => resolve());
    sendMore();
  });
}
