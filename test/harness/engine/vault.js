// A loopback stand-in for Vault's transit engine, which hides nothing. It is the stacks' secrets provider because the
// CLI takes a second to derive a key from a passphrase, in each command.
const http = require("node:http");
const { json } = require("node:stream/consumers");
const { parentPort } = require("node:worker_threads");

const server = http.createServer(async (request, response) => {
  const { plaintext, ciphertext } = await json(request);
  response.end(JSON.stringify({ data: { ciphertext: plaintext, plaintext: ciphertext } }));
});
server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));
