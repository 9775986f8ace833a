import { TextFile } from "../../files/formats/document";
import { parseYaml } from "../../files/formats/yaml";
import { cached } from "../../model/collections";
import { told } from "../../model/could-not-tell";

/** A whole kubeconfig names its own current context. A path does not: each machine has another file there. */
export function isKubeconfigContent(value: unknown): boolean {
  return typeof value === "string" && /[\n{]/.test(value.trim());
}

/** Every resource of a provider asks about the same text. */
export const parseKubeconfig = cached((text: string) => told(() => parseYaml(new TextFile("kubeconfig", text)).value));
