// usage: node bench/only-export.js PARALLEL PROJECT/STACK...
// A survey's yardstick: it exports each stack from its project's folder, drops the output, and prints how many it did.
const { spawn } = require("node:child_process");
const { once } = require("node:events");

const [parallel, ...stacks] = process.argv.slice(2);
let done = 0;

async function work() {
  while (stacks.length > 0) {
    const [cwd, stack] = stacks.shift().split("/");
    const args = ["stack", "export", "--stack", stack, "--non-interactive"];
    // As in a survey. Linux shares out a busy machine's time by session.
    const child = spawn("pulumi", args, { cwd, detached: true, stdio: ["ignore", "pipe", "inherit"] });
    child.stdout.resume();
    const [code] = await once(child, "close");
    if (code === 0) done++;
  }
}

void Promise.all(Array.from({ length: Number(parallel) }, work)).then(() => console.log(done));
