import { displayPath } from "../../files/paths";
import { causeOf, type Survey } from "../../model/survey";
import { printableJson } from "../terminal";
import { describeError } from "./words";

const FORMAT_VERSION = 1;

/** Every field here is public. */
export function render({ stacks, errors }: Survey): string {
  return printableJson({
    version: FORMAT_VERSION,
    errors: errors.map((error) => ({
      ...error,
      message: describeError(error),
      file: error.file && displayPath(error.file),
    })),
    stacks: stacks.map((each) => ({
      project: each.project,
      stack: each.stack,
      folder: displayPath(each.dir),
      verdict: each.verdict,
      cause: causeOf(each),
      resources: each.resources,
      targets: each.targets.map(({ key, deployed = null, pinned = null, resources }) => ({
        key,
        deployed,
        pinned,
        resources,
      })),
      uncompared: each.uncompared?.length ? each.uncompared : undefined,
      findings: each.findings,
    })),
  });
}
