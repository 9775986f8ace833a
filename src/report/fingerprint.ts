import { createHash } from "node:crypto";
import { displayPath } from "../files/paths";
import type { ReportedFinding } from "../model/report";
import { repositoryRoot } from "./paths";

/**
 * Gives each finding of one report an ID of its own, by numbering those that are alike. An ID holds no position, so an
 * alert stays the same when its line moves. It holds none of the line's text, since a hash can give away a short secret.
 */
export function fingerprinter(): (finding: ReportedFinding) => string {
  const copies = new Map<string, number>();
  return ({ policy, location, identity }) => {
    const parts = [policy, displayPath(location.file, repositoryRoot()), identity];
    const hash = createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);
    const copy = (copies.get(hash) ?? 0) + 1;
    copies.set(hash, copy);
    return `${hash}:${copy}`;
  };
}
