import { textAt, valueAt } from "../../files/formats/document";
import type { ClusterObject } from "../../model/deployed";
import { compareText } from "../../model/text";
import type { StoredProperties } from "../target";

/** Enough that some are still there after others were deleted by hand, and few enough for one quick lookup. */
const SAMPLE_SIZE = 10;

/** The object that a stored resource stands for. A Helm release stands for none. */
export function objectIn({ type, outputs }: StoredProperties): ClusterObject | undefined {
  if (!type.startsWith("kubernetes:")) return undefined;
  // The cluster deletes such a Job by itself.
  if (valueAt(outputs, "spec", "ttlSecondsAfterFinished") !== undefined) return undefined;
  const [apiVersion, kind] = [textAt(outputs, "apiVersion"), textAt(outputs, "kind")];
  const [name, namespace, uid] = ["name", "namespace", "uid"].map((key) => textAt(outputs, "metadata", key));
  return apiVersion && kind && name && uid ? { apiVersion, kind, name, namespace, uid } : undefined;
}

/** Keeps the lowest UIDs. They are random, so that is a fair sample, and the order of state does not change it. */
export function addToSample(sample: ClusterObject[], object: ClusterObject): void {
  if (sample.some(({ uid }) => uid === object.uid)) return;
  sample.push(object);
  sample.sort((a, b) => compareText(a.uid, b.uid)).splice(SAMPLE_SIZE);
}
