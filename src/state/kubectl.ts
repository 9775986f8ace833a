import { isFile } from "../files/folders";
import { LIMITS } from "../files/limits";
import { ASK_TIMEOUT_VARIABLE, secondsFrom, spawnTethered } from "../files/processes";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import type { ClusterObject } from "../model/deployed";
import type { Shell } from "../model/place";
import type { Properties } from "../model/resource";
import { isInline, pathOf } from "../providers/kubernetes/kubeconfig";
import { textOf } from "../providers/target";

export const OFFLINE_VARIABLE = "SAFE_PROVIDERS_OFFLINE";

/** What a cluster said of some objects. */
export interface Lookup {
  /** The UIDs that objects of those names have there. */
  readonly uids: ReadonlySet<string>;
  /** Why some were neither found nor said to be missing. */
  readonly gap?: CouldNotTell;
}

/** The cluster gave no answer in time, or was never reached. Asking for other objects would fail in the same way. */
export class Unreachable extends CouldNotTell {}

const UID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/gm;
/** An object that is missing, or a kind that the cluster lacks. A bare 404 may come from any web server, and is neither. */
const MISSING = /^Error from server \(NotFound\): \S+ ".*" not found$|resource mapping not found for name: /gm;
const LONGEST_OUTPUT = 1024 * 1024;
const NOT_FOUND_BY_SHELL = 127;

/**
 * Hands a kubeconfig from descriptor 3 to kubectl through a pipe, so that it is neither on disk nor on a command line.
 * Node's own descriptors are sockets, which kubectl cannot open by name.
 */
const THROUGH_PIPE = 'exec 4<&0; cat <&3 | kubectl --kubeconfig /dev/fd/3 "$@" 3<&0 <&4';

export function isOffline({ env }: Shell): boolean {
  return !/^(?:0|false)?$/i.test(env[OFFLINE_VARIABLE] ?? "");
}

/** Looks objects up with the user's `kubectl`, in the cluster that a provider with these inputs connects to. */
export async function lookUp(
  props: Properties,
  objects: readonly ClusterObject[],
  shell: Shell,
): Promise<Told<Lookup>> {
  if (isOffline(shell)) return new Unreachable(`${OFFLINE_VARIABLE} is set`);
  const { kubeconfig } = props;
  const inline = isInline(kubeconfig) ? (textOf(kubeconfig) ?? JSON.stringify(kubeconfig)) : undefined;
  if (inline !== undefined && process.platform === "win32") {
    return new Unreachable("on Windows `kubectl` takes a kubeconfig only from a file");
  }
  const given = inline === undefined ? textOf(kubeconfig) : undefined;
  const path = given && pathOf(given, shell);
  // Text that names no file may be a secret, and must stay off the command line.
  if (path && told(() => isFile(path)) !== true) return new Unreachable("the kubeconfig's file was not found");
  const flags = { kubeconfig: path, context: textOf(props.context), cluster: textOf(props.cluster) };
  const args = [
    ...["get", "--filename=-", "--no-headers", "--output=custom-columns=UID:.metadata.uid"],
    ...Object.entries(flags).flatMap(([name, value]) => (value ? `--${name}=${value}` : [])),
  ];
  const manifests = objects.map(({ apiVersion, kind, name, namespace }) =>
    JSON.stringify({ apiVersion, kind, metadata: { name, namespace } }),
  );
  const output = await run(args, manifests.join("\n"), inline, shell);
  if (output instanceof CouldNotTell) return output;
  const uids = output.stdout.match(UID) ?? [];
  const isWhole = uids.length + (output.stderr.match(MISSING)?.length ?? 0) >= objects.length;
  if (isWhole) return { uids: new Set(uids) };
  const gap = failureIn(output.stderr);
  return uids.length === 0 ? gap : { uids: new Set(uids), gap };
}

/**
 * kubectl's own words may quote the kubeconfig, a server's address or a login helper, so only the kind of failure is
 * reported.
 */
function failureIn(stderr: string): CouldNotTell {
  if (/\(Forbidden\)/.test(stderr)) return new CouldNotTell("it does not let this user read the objects");
  if (/\(Unauthorized\)|provide credentials|getting credentials/.test(stderr))
    return new Unreachable("the login failed");
  if (/context was not found|context ".*" does not exist|no such file/.test(stderr)) {
    return new Unreachable("`kubectl` did not find the kubeconfig or its context");
  }
  if (/Unable to connect|connection .*refused|dial tcp/.test(stderr))
    return new Unreachable("`kubectl` could not connect");
  return new CouldNotTell("`kubectl get` did not say which objects are there");
}

interface Output {
  stdout: string;
  stderr: string;
}

function run(
  args: readonly string[],
  input: string,
  kubeconfig: string | undefined,
  shell: Shell,
): Promise<Told<Output>> {
  const seconds = secondsFrom(shell.env, ASK_TIMEOUT_VARIABLE, LIMITS.clusterSeconds);
  const [command, ...first] = kubeconfig === undefined ? ["kubectl"] : ["/bin/sh", "-c", THROUGH_PIPE, "sh"];
  const missing = new Unreachable("no `kubectl` was found");
  return new Promise((resolve) => {
    const { child, stop, release } = spawnTethered(command, [...first, ...args], {
      cwd: shell.dir,
      // PULUMI_CONFIG holds decrypted secrets.
      env: { ...shell.env, PULUMI_CONFIG: undefined },
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    const settle = (result: Told<Output>): void => {
      clearTimeout(timer);
      (result instanceof CouldNotTell ? stop : release)();
      resolve(result);
    };
    const late = `\`kubectl\` took more than ${seconds} s, the limit that ${ASK_TIMEOUT_VARIABLE} sets`;
    const timer = setTimeout(() => settle(new Unreachable(late)), seconds * 1000);

    const output: Output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
        if (output[name].length > LONGEST_OUTPUT) settle(new CouldNotTell("`kubectl` printed far too much"));
      });
    }
    // A kubectl that ends early closes these pipes, and its own error says why.
    child.stdin?.on("error", () => undefined).end(input);
    (child.stdio[3] as NodeJS.WritableStream | undefined)?.on("error", () => undefined).end(kubeconfig ?? "");
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      settle(code === "ENOENT" ? missing : new Unreachable(`\`kubectl\` could not start (${code})`));
    });
    child.on("close", (code) => {
      if (code === NOT_FOUND_BY_SHELL) settle(missing);
      else settle(code === 0 || code === 1 ? output : new CouldNotTell("`kubectl` crashed"));
    });
  });
}

/** A cluster is the deployed one if it holds any of the objects. */
export function holdsAny(lookup: Told<Lookup>, objects: readonly ClusterObject[]): Told<boolean> {
  if (lookup instanceof CouldNotTell) return lookup;
  return objects.some(({ uid }) => lookup.uids.has(uid)) || (lookup.gap ?? false);
}
