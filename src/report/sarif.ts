import { isAbsolute, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Sarif from "sarif";
import { packageVersion } from "../files/package-info";
import { displayPath } from "../files/paths";
import type { Note } from "../model/finding";
import type { Location } from "../model/location";
import type { ActivePolicy, Report, ReportedFinding, RunError } from "../model/report";
import { compareFindings } from "../model/report";
import type { Waiver } from "../model/waiver";
import { fingerprinter } from "./fingerprint";
import { repositoryRoot } from "./paths";
import { printableJson } from "./terminal";

const ROOT_ID = "%SRCROOT%";
const LEVELS = { mandatory: "error", advisory: "warning" } as const;

export function render(report: Report): string {
  const run: Sarif.Run = {
    tool: { driver: { name: "safe-providers", version: packageVersion(), rules: report.policies.map(describeRule) } },
    originalUriBaseIds: { [ROOT_ID]: { uri: pathToFileURL(`${repositoryRoot()}${sep}`).href } },
    columnKind: "utf16CodeUnits",
    invocations: [
      {
        executionSuccessful: report.errors.length === 0,
        toolExecutionNotifications: [...report.errors.map(describeError), ...report.notes.map(describeNote)],
      },
    ],
    results: describeResults(report),
  };
  const log: Sarif.Log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return printableJson(log);
}

function describeRule({ policy, level }: ActivePolicy): Sarif.ReportingDescriptor {
  return {
    id: policy.name,
    shortDescription: plainText(policy.displayName),
    fullDescription: plainText(policy.description),
    help: plainText(`${policy.remediation}\nFor more, run: safe-providers explain ${policy.name}`),
    defaultConfiguration: { level: LEVELS[level] },
    properties: { tags: [...new Set(policy.tags)], severity: policy.severity },
  };
}

function describeResults({ findings, waived, policies }: Report): Sarif.Result[] {
  const all: (ReportedFinding & { waiver?: Waiver })[] = [...findings, ...waived];
  const fingerprintOf = fingerprinter();
  return all.sort(compareFindings).map((finding) => {
    return {
      ruleId: finding.policy,
      ruleIndex: policies.findIndex(({ policy }) => policy.name === finding.policy),
      level: LEVELS[finding.level],
      message: messageText(finding.message),
      locations: [describeLocation(finding.location)],
      ...describeWay(finding),
      partialFingerprints: { "safeProvidersIdentity/v1": fingerprintOf(finding) },
      // The specification wants this on every result of a run or on none.
      suppressions: finding.waiver ? [describeWaiver(finding.waiver)] : [],
    };
  });
}

function describeWay({ location, related }: ReportedFinding): Pick<Sarif.Result, "relatedLocations" | "codeFlows"> {
  if (related.length === 0) return {};
  const steps = related.map((step) => ({ ...describeLocation(step), message: messageText(step.message) }));
  const flow = [{ ...describeLocation(location), message: messageText("reported here") }, ...steps];
  return {
    relatedLocations: steps.map((step, index) => ({ id: index + 1, ...step })),
    codeFlows: [{ threadFlows: [{ locations: flow.map((step) => ({ location: step })) }] }],
  };
}

function describeWaiver({ kind, reason, expires }: Waiver): Sarif.Suppression {
  return {
    kind: kind === "comment" ? "inSource" : "external",
    status: "accepted",
    justification: reason ?? "It is in the baseline.",
    properties: { waiver: kind, expires },
  };
}

function describeError({ message, file, line }: RunError): Sarif.Notification {
  const region = line === undefined ? undefined : { startLine: line };
  const locations = file ? [{ physicalLocation: { artifactLocation: describeFile(file), region } }] : undefined;
  return { level: "error", message: messageText(message), locations };
}

function describeNote({ message, location }: Note): Sarif.Notification {
  return { level: "note", message: messageText(message), locations: location && [describeLocation(location)] };
}

function describeLocation({ file, line, column, length }: Location): Sarif.Location {
  const region = { startLine: line, startColumn: column, endColumn: length ? column + length : undefined };
  return { physicalLocation: { artifactLocation: describeFile(file), region } };
}

function describeFile(file: string): Sarif.ArtifactLocation {
  const path = displayPath(file, repositoryRoot());
  // On Windows no relative path leads to another drive.
  if (isAbsolute(path)) return { uri: pathToFileURL(file).href };
  return { uri: path.split("/").map(encodeURIComponent).join("/"), uriBaseId: ROOT_ID };
}

/** In SARIF `{0}` is a placeholder, so a literal brace is doubled. */
function plainText(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&") };
}

/** In a message `[text](target)` is also a link, which a resource's name must not be able to make. */
function messageText(text: string): Sarif.Message {
  return plainText(text.replace(/\\(?=\\*[[\]])|[[\]]/g, "\\$&"));
}
