import { displayPath } from "../files/paths";
import type { Report } from "../model/report";
import { fingerprinter } from "./fingerprint";
import { repositoryRoot } from "./paths";
import { printableJson } from "./terminal";

const SEVERITIES = { mandatory: "critical", advisory: "minor" } as const;

/** GitLab's Code Quality report. It has no place for waived findings or notes, and errors go to standard error. */
export function render({ findings }: Report): string {
  const fingerprintOf = fingerprinter();
  return printableJson(
    findings.map((finding) => ({
      description: finding.message,
      check_name: finding.policy,
      // GitLab shows only one of the entries that share a fingerprint.
      fingerprint: fingerprintOf(finding),
      severity: SEVERITIES[finding.level],
      location: { path: displayPath(finding.location.file, repositoryRoot()), lines: { begin: finding.location.line } },
    })),
  );
}
