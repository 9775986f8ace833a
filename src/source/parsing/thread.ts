// A thread that parseOnThreads starts. It answers each batch of texts with their trees, in the order asked.
import { on } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import { parseAll, type ParseRequest } from "./parser";

async function serve(port: MessagePort): Promise<void> {
  for await (const [batch] of on(port, "message") as AsyncIterable<[ParseRequest[]]>) {
    const trees = await parseAll(batch);
    port.postMessage(
      trees,
      trees.flatMap((tree) => ("buffer" in tree ? [tree.buffer as ArrayBuffer] : [])),
    );
  }
}

if (parentPort) void serve(parentPort);
