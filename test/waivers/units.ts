// Hand-made units, so that the tests of waivers depend on no parser.
import { join } from "node:path";
import { NO_SOURCE } from "../../src/model/source";
import { Baselines } from "../../src/waivers/baseline";
import { judge } from "../../src/waivers/judge";

export const POLICY = "resource-in-apply";

export function readBaseline(dir: string) {
  const baseline = new Baselines().of({ dir });
  if (baseline instanceof Error) throw baseline;
  return baseline;
}

export function finding(file: string, line: number, identity = "Bucket", statementLine = line) {
  return { message: "Wrong.", identity, location: { file, line, column: 1, statementLine } };
}

export function comment(file: string, targetLine: number, rest: string) {
  return { text: `safe-providers-ignore ${rest}`, targetLine, location: { file, line: targetLine - 1, column: 1 } };
}

/** Judges one policy's findings, whose files are named from `dir`. `checked` lists the analysed source files. */
export function unitOf(
  dir: string,
  findings,
  {
    options = {},
    comments = [],
    checked = ["a.ts"],
    unchecked = [],
    complete = true,
    today = "2027-01-01",
    urn = undefined,
  } = {},
) {
  const placed = (item) => ({ ...item, location: { ...item.location, file: join(dir, item.location.file) } });
  const source = {
    ...NO_SOURCE,
    files: checked.map((file) => join(dir, file)),
    unchecked: unchecked.map((file) => placed(finding(file, 1))),
    waiverComments: comments.map(placed),
  };
  const files = { dir, project: { name: "app" }, stacks: [], versions: [], source };
  const baseline = readBaseline(dir);
  const judgedPolicy = judge(POLICY, options, findings.map(placed), { files, baseline, today, urn });
  return { files, baseline, complete, judgedPolicies: [judgedPolicy], judgedFindings: judgedPolicy.judgedFindings };
}
