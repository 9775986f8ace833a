import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { isFile } from "../../files/folders";
import { listAt, type Mapping, mappingAt, textAt, TextFile } from "../../files/formats/document";
import { parseYaml } from "../../files/formats/yaml";
import { LIMITS } from "../../files/limits";
import { readText } from "../../files/text";
import { cached, cachedWeakly } from "../../model/collections";
import { CouldNotTell, told } from "../../model/could-not-tell";
import type { Shell } from "../../model/place";
import type { Properties } from "../../model/resource";
import { isGiven, isRecord } from "../../model/values";
import { textOf } from "../target";

/** The parts of one or more kubeconfigs that say where a provider connects to. */
export interface Kubeconfig {
  readonly currentContext?: string;
  /** Each by its name. */
  readonly contexts: ReadonlyMap<string, Mapping>;
  readonly clusters: ReadonlyMap<string, Mapping>;
}

/** What a provider's `context` and `cluster` pick from a kubeconfig. */
export interface Selection {
  readonly context?: string;
  readonly cluster?: Mapping;
  readonly server?: string;
  readonly namespace?: string;
}

/** A whole kubeconfig names its own current context. A path does not: each machine has another file there. */
export function isKubeconfigContent(value: unknown): boolean {
  return typeof value === "string" && /[\n{]/.test(value.trim());
}

/** Whether the input `kubeconfig` holds a whole one, as text or as an object. */
export function isInline(value: unknown): boolean {
  return isRecord(value) || isKubeconfigContent(value);
}

/** Cached, since every resource of a provider has the same kubeconfig text. */
export const parseKubeconfig = cached((text: string) => {
  const clean = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  return told(() => parseYaml(new TextFile("kubeconfig", clean)).value);
});

/** The file that the input `kubeconfig` names. */
export function pathOf(kubeconfig: string, { dir = "." }: Shell): string {
  return kubeconfig.startsWith("~/") ? join(homedir(), kubeconfig.slice(2)) : resolve(dir, kubeconfig);
}

/** The kubeconfig that a provider uses, if it can be read. Without `shell`, only an inline kubeconfig is read. */
export function kubeconfigOf({ kubeconfig }: Properties, shell?: Shell): Kubeconfig | undefined {
  if (isInline(kubeconfig)) return merge([typeof kubeconfig === "string" ? parseKubeconfig(kubeconfig) : kubeconfig]);
  if (!shell) return undefined;
  const read = filesOf(shell.env);
  if (isGiven(kubeconfig)) return typeof kubeconfig === "string" ? merge([read(pathOf(kubeconfig, shell))]) : undefined;
  const home = shell.env.HOME ?? shell.env.USERPROFILE;
  const paths = (shell.env.KUBECONFIG || (home ? join(home, ".kube", "config") : "")).split(delimiter);
  return merge(paths.filter(Boolean).map((path) => read(resolve(shell.dir ?? ".", path))));
}

/** Each file is read once for each environment. A missing file is skipped, as kubectl skips it. */
const filesOf = cachedWeakly(() =>
  cached((file: string) =>
    told(() => (isFile(file) ? parseKubeconfig(readText(file, LIMITS.configBytes)) : undefined)),
  ),
);

/** The first document to set a name or the current context wins. */
function merge(documents: readonly unknown[]): Kubeconfig | undefined {
  if (documents.some((document) => document instanceof CouldNotTell)) return undefined;
  const entries = (list: string, field: string): Map<string, Mapping> => {
    const all = documents.flatMap((document) => listAt(document, list));
    return new Map(all.reverse().map((entry) => [textAt(entry, "name") ?? "", mappingAt(entry, field)]));
  };
  return {
    currentContext: documents.map((document) => textAt(document, "current-context")).find(Boolean),
    contexts: entries("contexts", "context"),
    clusters: entries("clusters", "cluster"),
  };
}

export function select(config: Kubeconfig | undefined, props: Properties): Selection {
  const context = textOf(props.context) ?? config?.currentContext;
  const entry = config?.contexts.get(context ?? "");
  const cluster = config?.clusters.get(textOf(props.cluster) ?? textAt(entry, "cluster") ?? "");
  return { context, cluster, server: serverOf(cluster), namespace: textAt(entry, "namespace") };
}

/** A cluster's server URL, normalised so that equal servers compare equal. */
export function serverOf(cluster: Mapping | undefined): string | undefined {
  const server = textAt(cluster, "server")?.toLowerCase();
  return server?.replace(/(?::443)?\/?$/, "") || undefined;
}
