// CLI 3.125 learns that a plugin is ready by calling a method whose name is empty. The nghttp2 in Node 20 refuses that
// call, which is the answer that the CLI wants. The one in Node 24 closes the connection instead, and the CLI tries again
// until its 10 s for each plugin are over. That adds about 30 s to a preview, so the plugins that the tests launch
// rewrite the first frame of each connection, to give that method the name "/".
const http2 = require("node:http2");

const PREFACE_LENGTH = 24;
const FRAME_HEAD_LENGTH = 9;
const [HEADERS, SETTINGS, ACK] = [1, 4, 1];
const NO_SETTINGS = Buffer.from([0, 0, 0, SETTINGS, 0, 0, 0, 0, 0]);

/** Go encodes `:method` and `:scheme` in a byte each, then the name `:path` in one, and then the path's length. */
const PATH_LENGTH_AT = FRAME_HEAD_LENGTH + 3;

function withPath(frame) {
  if (frame[PATH_LENGTH_AT] !== 0) return frame;
  const named = Buffer.concat([
    frame.subarray(0, PATH_LENGTH_AT),
    Buffer.from([1, "/".charCodeAt(0)]),
    frame.subarray(PATH_LENGTH_AT + 1),
  ]);
  named.writeUIntBE(named.length - FRAME_HEAD_LENGTH, 0, 3);
  return named;
}

/** What the client sent, with its first call mended and less its answer to our settings. `undefined` until that call arrives. */
function mended(received) {
  const kept = [received.subarray(0, PREFACE_LENGTH)];
  for (let rest = received.subarray(PREFACE_LENGTH); rest.length >= FRAME_HEAD_LENGTH;) {
    const length = FRAME_HEAD_LENGTH + rest.readUIntBE(0, 3);
    if (rest.length < length) break;
    const frame = rest.subarray(0, length);
    const [type, flags] = frame.subarray(3);
    rest = rest.subarray(length);
    if (type === HEADERS) return Buffer.concat([...kept, withPath(frame), rest]);
    if (type !== SETTINGS || flags !== ACK) kept.push(frame);
  }
  return undefined;
}

function holdUntilFirstCall(socket, handOver) {
  let received = Buffer.alloc(0);
  // The client makes no call until it has the server's settings.
  socket.write(NO_SETTINGS);
  socket.on("error", () => socket.destroy());
  socket.on("data", function collect(chunk) {
    received = Buffer.concat([received, chunk]);
    const start = mended(received);
    if (!start) return;
    socket.off("data", collect).pause().unshift(start);
    handOver();
  });
}

/** Applies to each gRPC server that this process starts from now on. */
function answerReadinessProbe() {
  const { createServer } = http2;
  http2.createServer = (...args) => {
    const server = createServer(...args);
    const [startSession] = server.listeners("connection");
    server.off("connection", startSession);
    return server.on("connection", (socket) => holdUntilFirstCall(socket, () => startSession.call(server, socket)));
  };
}

module.exports = { answerReadinessProbe };
