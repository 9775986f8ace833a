import * as path from "node:path";
import { mustRun, ROOT } from "../harness/engine";
import { messageOf, verdict } from "./support";

export const STRICT = { policyConfig: path.join(ROOT, "configs/strict.json") };
export const MOVED = "provider-target-changed";

/** Each update encrypts a secret anew. */
const withoutCiphertext = (key, value) => (key === "ciphertext" ? undefined : value);

/** All of state that an update could have touched, but for the providers that it added. */
async function deployed(project) {
  const resources = await project.state();
  const used = new Set(resources.map(({ provider }) => provider));
  return resources
    .filter(({ urn, id, provider }) => provider || used.has(`${urn}::${id}`))
    .map(({ urn, id, inputs }) => ({ urn, id, inputs: JSON.stringify(inputs, withoutCiphertext) }))
    .sort((a, b) => (a.urn < b.urn ? -1 : 1));
}

/** Expects two updates in a row to be stopped by a move, with nothing touched. Gives the message. */
export async function expectStopped(project, options = {}) {
  const before = await deployed(project);
  const [first, second] = [await project.up(options), await project.up(options)];
  expect([verdict(first), verdict(second)]).toEqual(["blocked", "blocked"]);
  expect(messageOf(second, MOVED)).toBe(messageOf(first, MOVED));
  expect(await deployed(project)).toEqual(before);
  return messageOf(first, MOVED);
}

/** Runs, in a shell, the command that follows `label` in a message. */
export function paste(project, message, label) {
  const line = message.split("\n").find((each) => each.startsWith(label));
  return mustRun("sh", ["-c", line.slice(line.indexOf("pulumi config"))], { cwd: project.dir, env: project.env });
}

export function expectQuiet(result) {
  expect(result.violations).toEqual([]);
  expect(verdict(result)).toBe("passed");
  expect(result.output).not.toMatch(/replace|safe-providers:/);
}
