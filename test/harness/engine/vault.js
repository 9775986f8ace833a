// A loopback stand-in for Vault's transit engine, which hides nothing. It is the stacks' secrets provider because the
// CLI takes a second to derive a key from a passphrase, in each command.
const http = require("node:http");
const { json } = require("node:stream/consumers");
const { once } = require("node:events");
const { Worker, parentPort, workerData } = require("node:worker_threads");

const SECRETS_PROVIDER = "hashivault://stand-in";

let started;

/** Gives the variables that point the CLI at it. It has a thread of its own, to answer during a `spawnSync` too. */
async function vaultEnvironment() {
  started ??= start();
  return { VAULT_SERVER_URL: `http://127.0.0.1:${(await started).port}`, VAULT_SERVER_TOKEN: "stand-in" };
}

async function start() {
  const worker = new Worker(__filename, { workerData: SECRETS_PROVIDER });
  const [port] = await once(worker, "message");
  worker.unref();
  return { worker, port };
}

function stopVault() {
  void started?.then(({ worker }) => worker.terminate());
  started = undefined;
}

if (workerData === SECRETS_PROVIDER) {
  const server = http.createServer(async (request, response) => {
    const { plaintext, ciphertext } = await json(request);
    response.end(JSON.stringify({ data: { ciphertext: plaintext, plaintext: ciphertext } }));
  });
  server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));
}

module.exports = { SECRETS_PROVIDER, stopVault, vaultEnvironment };
