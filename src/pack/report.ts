import type { ReportViolation } from "@pulumi/policy";

/** The form of `reportViolation` that the SDK has but does not declare. */
type ReportWithLevel = (violation: { message: string; enforcementLevel: "advisory"; toString(): string }) => void;

/** Reports at the level that the policy is configured with. */
export function reportFinding(report: ReportViolation, message: string, urn?: string): void {
  report(printable(message), urn);
}

/** Reports without blocking, for what is no fault of the stack's. An SDK without this form prints `toString()`. */
export function reportWarning(report: ReportViolation, text: string): void {
  const message = printable(text);
  (report as unknown as ReportWithLevel)({ message, enforcementLevel: "advisory", toString: () => message });
}

/** Names and paths may hold anything. Half a surrogate pair is not UTF-8, and the engine would reject the response. */
function printable(message: string): string {
  return message.replace(/(?![\n\t])[\p{Cc}\p{Cs}]/gu, "\uFFFD");
}
