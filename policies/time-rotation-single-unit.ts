import { ROTATING, ROTATION_UNITS } from "../src/knowledge/time";
import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { givenInputs } from "../src/model/values";
import { quote } from "./shared/wording";

export const timeRotationSingleUnit: Policy<"time-rotation-single-unit"> = {
  name: "time-rotation-single-unit",
  displayName: "Rotations use one unit",
  description: "A Rotating should give its period in one unit, since only one counts.",
  level: "advisory",
  severity: "medium",
  tags: ["time", "rotation"],
  remediation: "Give the whole period in one unit, such as `rotationHours: 721` for 30 days and 1 hour.",
  needs: [],

  resourceType: ROTATING,
  checkResource({ urn, type, name, props }) {
    const units = givenInputs(props, ROTATION_UNITS);
    if (type !== ROTATING || units.length < 2) return [];
    const message = lines(
      `Rotating ${quote(name)} sets ${units.join(" and ")}, but only ${units.at(-1)} counts.`,
      "The units are not added up, so it rotates at a different time than you meant.",
      "Fix: give the whole period in one unit.",
      "A new period moves its expiry, which can replace the resources that depend on it.",
    );
    return [{ urn, message }];
  },
};
