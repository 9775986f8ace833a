// A thread that parseOnThreads starts. It answers each batch of texts with their trees, in the order asked.
import { on } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import { type FlatTree, loadGrammar } from "./parser";
import type { ParseRequest } from "./threads";

async function serve(port: MessagePort): Promise<void> {
  for await (const [batch] of on(port, "message") as AsyncIterable<[ParseRequest[]]>) {
    const trees: FlatTree[] = [];
    for (const { grammar, leaves, text } of batch) trees.push((await loadGrammar(grammar, leaves)).parse(text));
    port.postMessage(trees);
  }
}

if (parentPort) void serve(parentPort);
