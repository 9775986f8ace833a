import { runStack } from "../harness/mock-stack";
import { policyNamed } from "../policies/support";

const NAME = "provider-target-changed";
const policies = [policyNamed(NAME), policyNamed("unchecked-state")];

export const run = (mock) => runStack({ policies, ...mock });

/** The move in each finding's entry, with `#` for a digest, and "unchecked" for each that could not be compared. */
export async function outcome(mock) {
  const { violations, stderr } = await run(mock);
  expect(stderr).not.toMatch(/internal error/i);
  const moveIn = (message) => /allowMove ".*: (.*)"/.exec(message)[1].replace(/#\w{8}/g, "#");
  return violations.map(({ policy, message }) => (policy === NAME ? moveIn(message) : "unchecked"));
}
