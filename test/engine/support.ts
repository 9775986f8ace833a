import * as path from "node:path";
import { cleanUp, ROOT, run, scrubbedEnvironment } from "../harness/engine";

// The first test to need a missing tool installs it. Each command has a shorter limit of its own.
jest.setTimeout(1_200_000);
afterAll(cleanUp);

export const REGION = { "aws:region": "eu-west-1" };

export const example = (name) => path.join(ROOT, "examples", name);

/** "passed", "blocked" by a policy, or else all that the run printed, so that a failing test shows why. */
export function verdict({ code, output, violations }) {
  if (/can't run policy|unhandled exception|internal error/i.test(output)) return output;
  const mandatory = violations.some(({ level }) => level === "mandatory");
  if (code === 0 && !mandatory) return "passed";
  return code !== 0 && mandatory ? "blocked" : output;
}

/** A resource's name without the parts that vary: a default provider's version, and an Output's placeholder text. */
export function nameOf(urn) {
  const [, , type, name] = urn.split("::");
  if (type === "pulumi:pulumi:Stack") return "the stack";
  if (/^default(_|$)/.test(name)) return `default ${type.split(":").at(-1)}`;
  return name.replace(/Calling [^]*/, "<output>");
}

/** Each violation as "policy: resource", sorted. A run that broke has none to speak of, and gives its output. */
export function findings({ code, output, violations }) {
  if (code !== 0 && violations.length === 0) return output;
  return violations.map(({ policy, urn }) => `${policy}: ${nameOf(urn)}`).sort();
}

/** Each violation as its policy and its place in the source, or else its resource. */
export function placed({ violations }) {
  return violations
    .map(({ policy, urn, message }) => `${policy}: ${/^\S+:\d+(?=: )/m.exec(message)?.[0] ?? nameOf(urn)}`)
    .sort();
}

export const messageOf = ({ violations }, policy) => violations.find((each) => each.policy === policy)?.message;

/** Runs the compiled command. */
export function command(args, cwd, env = {}) {
  const main = path.join(ROOT, "dist/src/cli/main.js");
  return run(process.execPath, [main, ...args], { cwd, env: { ...scrubbedEnvironment(), ...env } });
}

export async function check(cwd, ...args) {
  const { code, stdout, stderr } = await command(["check", "--format", "json", ...args], cwd);
  if (code === 2) throw new Error(stderr);
  return { code, ...JSON.parse(stdout) };
}

/** Classes for packages whose SDKs are not installed, and for programs that need not wait for @pulumi/aws to load. */
const CLASSES = `
const pulumi = require("@pulumi/pulumi");

class Resource extends pulumi.CustomResource {
  constructor(type, name, props, options) {
    super(type, name, { arn: undefined, region: undefined, kubeconfig: undefined, ...props }, options);
  }
}

class Provider extends pulumi.ProviderResource {}

module.exports = { Resource, Provider };
`;

/** The files of a JavaScript program. Its `body` starts on line 2, with `pulumi`, `Resource` and `Provider` in scope. */
export function program(body, folder = ".") {
  const imports = `const pulumi = require("@pulumi/pulumi"), { Resource, Provider } = require("./classes");`;
  return { [`${folder}/classes.js`]: CLASSES, [`${folder}/index.js`]: `${imports}\n${body.replace(/^\n/, "")}\n` };
}

/** A program whose one mistake, on line 3, shows only in its source. */
export const IN_APPLY = `
const pet = new Resource("random:index/randomPet:RandomPet", "pet");
pet.id.apply((id) => new Resource("random:index/randomId:RandomId", "hidden", { prefix: id }));`;
