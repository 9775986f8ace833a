import type { Properties } from "../model/resource";

/** From this release of @pulumi/pulumi, serialised code names a package in pnpm's store without its version. */
export const PNPM_FIXED_IN = "3.251.0";

/** A folder such as pnpm's and rules_js's `twilio@5.4.5`, or Yarn's `twilio-npm-5.4.5-0a1b2c.zip`. */
const VERSIONED_FOLDER = /(?:@|-npm-)\d+\.\d+\.\d+[^/]*\//;

/** The first path with a version in it that a Node.js dynamic resource's serialised provider requires. */
export function versionedPathIn(type: string, { __provider: code }: Properties): string | undefined {
  if (!type.startsWith("pulumi-nodejs:dynamic") || typeof code !== "string") return undefined;
  const paths = [...code.matchAll(/\brequire\("([^"\n]{1,500})"\)/g)].map(([, path = ""]) => path);
  return paths.find((path) => VERSIONED_FOLDER.test(path));
}
