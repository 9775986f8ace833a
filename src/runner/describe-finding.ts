import { displayPath } from "../files/paths";
import { CouldNotTell } from "../model/could-not-tell";
import type { Location } from "../model/location";
import { lines, printable } from "../model/text";
import type { MoveLedger } from "../waivers/allow-move";
import type { Facts } from "./facts";
import type { JudgedResourceFinding } from "./policy-judge";

/**
 * A finding's whole text: its locations in the source, its message, the command that allows it, and why no waiver held.
 */
export function describeFinding(judged: JudgedResourceFinding, files: Facts["files"], ledger: MoveLedger): string {
  const { finding, remarks, offer } = judged;
  if (!("location" in finding) || files instanceof CouldNotTell) {
    return lines(finding.message, ...(offer ? [ledger.offer(offer)] : []), ...new Set(remarks));
  }
  const place = ({ file, line }: Location): string => `${printable(displayPath(file, files.dir))}:${line}`;
  const way = (finding.related ?? []).map((step) => `  ${place(step)}: ${step.message}`);
  return lines(`${place(finding.location)}: ${finding.message}`, ...way, ...remarks);
}
