import { createHash } from "node:crypto";
import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { CouldNotTell } from "../model/could-not-tell";
import type { Environment } from "../model/policy";

/**
 * Passed to each `pulumi` that we start. If that is a wrapper which calls `safe-providers run` again, the inner run
 * reads this to skip the wrapper.
 */
const TRAIL_VARIABLE = "SAFE_PROVIDERS_STARTED";
const OWN_BIN = join(__dirname, "..", "cli", "main.js");
const LARGEST_WRAPPER = 16 * 1024;
const CALLS_RUN = /^[^#\n]*\bsafe-providers["']?[ \t]+run\b/m;

interface Trail {
  /** Each `pulumi` that was started on the way here. */
  readonly started: readonly string[];
  /** The number of the arguments, and their digest, since they may hold a secret. */
  readonly count: number;
  readonly digest: string;
}

/**
 * The `pulumi` wrappers that passed these same arguments back to us. Empty if a program runs `pulumi` itself, since its
 * arguments differ.
 */
export function wrappersBehind(args: readonly string[], env: Environment): readonly string[] {
  const text = env[TRAIL_VARIABLE];
  if (!text) return [];
  const { started, count, digest } = JSON.parse(text) as Trail;
  // A wrapper may add flags of its own.
  const isSame = [...args, ""].some((_, start) => digestOf(args.slice(start, start + count)) === digest);
  return isSame && (count > 0 || args.length === 0) ? started : [];
}

/** The environment variable that records the trail, to be set when starting `executable`. */
export function trailFor(executable: string, args: readonly string[], wrappers: readonly string[]): Environment {
  const trail: Trail = { started: [...wrappers, executable], count: args.length, digest: digestOf(args) };
  return { [TRAIL_VARIABLE]: JSON.stringify(trail) };
}

/** The first `pulumi` on PATH that is not this command under another name. Throws a CouldNotTell. */
export function findPulumi(env: Environment, wrappers: readonly string[] = []): string {
  const name = process.platform === "win32" ? "pulumi.exe" : "pulumi";
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean);
  const all = folders.map((folder) => resolve(folder, name)).filter(isExecutable);
  const found = all.find((file) => !wrappers.includes(file) && !leadsHere(file));
  if (found !== undefined) return found;
  const but = all.length > 0 ? ` but ${all[0]}, which starts safe-providers` : "";
  throw new CouldNotTell(`there is no \`pulumi\` on the PATH${but}. See https://www.pulumi.com/docs/install/`);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * Whether a file is a link to this command, or a script that visibly calls it. The trail catches any other wrapper, at
 * the cost of starting it once.
 */
function leadsHere(file: string): boolean {
  if (realpathSync(file) === OWN_BIN) return true;
  return statSync(file).size <= LARGEST_WRAPPER && CALLS_RUN.test(readFileSync(file, "utf8"));
}

function digestOf(args: readonly string[]): string {
  return createHash("sha256").update(JSON.stringify(args)).digest("hex");
}
