import { type ChildProcess, spawn, type StdioOptions } from "node:child_process";
import { constants } from "node:os";
import { CouldNotTell } from "../model/could-not-tell";
import type { Environment } from "../model/policy";
import { trailFor } from "./executable";

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export interface Launch {
  readonly executable: string;
  readonly args: readonly string[];
  readonly env: Environment;
  readonly stdio: StdioOptions;
  /** The result of `wrappersBehind`. */
  readonly wrappers?: readonly string[];
}

export interface Ending {
  /** The exit code as a shell reports it: after a signal, 128 plus the signal's number. */
  readonly code: number;
  readonly signal?: NodeJS.Signals;
}

/** Starts `pulumi` in our own process group, so that it keeps the terminal. Each signal to us reaches it exactly once. */
export function launch({ executable, args, env, stdio, wrappers = [] }: Launch): {
  readonly child: ChildProcess;
  readonly ended: Promise<Ending>;
} {
  const stopRelaying = relaySignals((signal) => child.kill(signal));
  const child = spawn(executable, args, { env: { ...env, ...trailFor(executable, args, wrappers) }, stdio });
  const ended = new Promise<Ending>((resolve, reject) => {
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      reject(new CouldNotTell(`${executable} could not start (${code})`));
    });
    child.on("close", (code, signal) => resolve(signal ? { code: exitCodeOf(signal), signal } : { code: code ?? 0 }));
  });
  return { child, ended: ended.finally(stopRelaying) };
}

export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/**
 * Pulumi treats a second interrupt as an order to stop at once, which can leave operations pending in state. So a
 * signal sent to the whole process group, as by Ctrl-C, must not be relayed, while one sent to this process alone must
 * be. Node does not say which kind it received. A witness process shows it: an idle `cat` in the same group, which dies
 * of the signal only if the whole group received it.
 */
function relaySignals(send: (signal: NodeJS.Signals) => void): () => void {
  // Windows' console tells every process of Ctrl-C, and a signal that Node sends there would kill Pulumi.
  let witness = process.platform === "win32" ? undefined : startWitness();
  const relay = (signal: NodeJS.Signals): void => {
    if (!witness) return;
    const asked = witness;
    witness = startWitness();
    void asked().then((fatalSignal) => fatalSignal === signal || send(signal));
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, relay);
  return () => {
    for (const signal of ENDING_SIGNALS) process.off(signal, relay);
    void witness?.();
  };
}

/** Starts a witness. The returned function ends it, and resolves to the signal that had already killed it, if any. */
function startWitness(): () => Promise<NodeJS.Signals | null> {
  const witness = spawn("/bin/sh", ["-c", "ulimit -c 0; exec cat"], { stdio: ["pipe", "ignore", "ignore"], env: {} });
  // Without a shell, every signal is passed on.
  const ended = new Promise<NodeJS.Signals | null>((resolve) => {
    witness.on("exit", (_code, signal) => resolve(signal)).on("error", () => resolve(null));
  });
  return () => {
    witness.stdin.destroy();
    return ended;
  };
}
