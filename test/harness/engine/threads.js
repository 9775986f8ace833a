// Stand-in servers run on threads of their own, to answer during a `spawnSync` too.
const { once } = require("node:events");
const { Worker } = require("node:worker_threads");

const started = new Map();

/** Starts a script that listens on loopback and posts its port, unless it is running. Gives the port. */
async function portOf(script) {
  if (!started.has(script)) started.set(script, start(script));
  return (await started.get(script)).port;
}

async function start(script) {
  const worker = new Worker(script);
  const [port] = await once(worker, "message");
  worker.unref();
  return { worker, port };
}

function stopThreads() {
  for (const thread of started.values()) void thread.then(({ worker }) => worker.terminate());
  started.clear();
}

module.exports = { portOf, stopThreads };
