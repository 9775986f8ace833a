import { REFRESH_BREAKS_ON, ROTATING } from "../src/knowledge/time";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { constructs, engineSubject, sourceSubject } from "./shared/constructions";
import { inRange, isSurelyIn, versionOf } from "./shared/versions";
import { describe, quote } from "./shared/wording";

const UPGRADE_FIRST =
  `The project's files do not rule out version ${REFRESH_BREAKS_ON} of the time provider, on which a refresh fails. ` +
  "First require 0.0.17 or later, and run one `pulumi up` without a refresh.";

export const timeRotationNeedsRefresh: Policy<"time-rotation-needs-refresh"> = {
  name: "time-rotation-needs-refresh",
  displayName: "Rotations are refreshed",
  description: "A project with a Rotating should refresh on every update, or it never rotates.",
  level: "advisory",
  severity: "medium",
  tags: ["time", "rotation"],
  remediation: "Add `options: { refresh: always }` to Pulumi.yaml.",
  needs: ["source", "versions"],

  resourceType: ROTATING,
  checkResource(resource, run) {
    if (run.files instanceof CouldNotTell) return run.files;
    if (run.files.project?.refreshesAlways !== false) return [];
    // On that version a refresh fails, and time-provider-version says to turn it off.
    if (versionOf(resource.provider) === REFRESH_BREAKS_ON) return [];
    const subject = engineSubject(resource, run);
    return [{ urn: resource.urn, message: message(`Rotating ${quote(resource.name)}`), subject }];
  },

  checkFiles(files) {
    const rotations = files.source.constructions.filter((made) => constructs(made, ROTATING));
    if (rotations.length === 0 || files.project?.refreshesAlways !== false) return [];
    const pins = files.versions.filter((pin) => pin.package === "time");
    if (pins.some((pin) => isSurelyIn(pin, REFRESH_BREAKS_ON))) return [];
    const mayBreak =
      pins.length === 0 || pins.some(({ kind, version }) => kind === "range" && inRange(REFRESH_BREAKS_ON, version));
    return rotations.map((made) => ({
      message: message(describe(made), mayBreak),
      location: made.location,
      identity: describe(made),
      subject: sourceSubject(made),
    }));
  },
};

function message(rotation: string, mayBreak = false): string {
  return lines(
    `${rotation} expires only during a refresh, and the project does not ask for one.`,
    "A plain `pulumi up` never rotates it, however old it is.",
    ...(mayBreak ? [UPGRADE_FIRST] : []),
    "Fix: add `options: { refresh: always }` to Pulumi.yaml, or run `pulumi up --refresh` on a schedule.",
    "If it is overdue, the first refresh rotates it, which can replace the resources that depend on it.",
  );
}
