// Where a CI job or a teammate's hook gets this package from. It is in no registry.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readJsonFile } from "../files/data";
import { findUpwards, isFile, upwardsInRepository } from "../files/folders";
import { mappingAt } from "../files/formats/document";
import { LIMITS } from "../files/limits";
import { packageVersion, ROOT } from "../files/package-info";

const NAME = "pulumi-safe-providers";
/** No login, and no character that means something to a shell or in YAML. */
const PLAIN_URL = /^git\+(https:\/\/[\w.-]+(?::\d+)?\/[\w./~-]+)(?:#(\w[\w./-]*))?$/;
/** npm saves the URLs of these hosts in a short form. */
const SHORT_FORM = /^(github|gitlab):/;

export type Origin = { readonly url: string; readonly ref: string } | { readonly tarball: string };

/** The git URL that the repository installs this package from, if others can use it too. Otherwise a copy in the repository. */
export function findOrigin(dir: string): Origin {
  const dependency = findDependency(dir);
  const [, url, ref] = PLAIN_URL.exec(dependency?.spec.replace(SHORT_FORM, "git+https://$1.com/") ?? "") ?? [];
  const pinned = dependency && url && (lockedCommit(dependency.dir) ?? ref);
  return url && pinned ? { url, ref: pinned } : { tarball: `.safe-providers/${NAME}-${packageVersion()}.tgz` };
}

/** What `npm install` takes, in the repository's root. */
export function npmSpec(origin: Origin): string {
  return "url" in origin ? `git+${origin.url}#${origin.ref}` : `./${origin.tarball}`;
}

/** The nearest `package.json` that depends on this package, and what it asks for. Throws an InputError. */
function findDependency(from: string): { dir: string; spec: string } | undefined {
  for (const dir of upwardsInRepository(from)) {
    const file = join(dir, "package.json");
    const manifest = isFile(file) ? readJsonFile(file, LIMITS.configBytes) : undefined;
    const spec = mappingAt(manifest, "devDependencies")[NAME] ?? mappingAt(manifest, "dependencies")[NAME];
    if (typeof spec === "string") return { dir, spec };
  }
  return undefined;
}

function lockedCommit(dir: string): string | undefined {
  const file = findUpwards(dir, "package-lock.json");
  const { resolved } = mappingAt(file && readJsonFile(file, LIMITS.lockBytes), "packages", `node_modules/${NAME}`);
  return typeof resolved === "string" ? /#([\da-f]{40})$/.exec(resolved)?.[1] : undefined;
}

/** The running package as a tarball. */
export function packSelf(): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "safe-providers-"));
  try {
    // Windows starts npm through a shell, so the path goes in a variable.
    const env = { ...process.env, npm_config_pack_destination: folder, npm_config_update_notifier: "false" };
    const options = { cwd: ROOT, env, encoding: "utf8", shell: process.platform === "win32" } as const;
    const { status, error, stderr } = spawnSync("npm", ["pack", "--ignore-scripts", "--loglevel=error"], options);
    const [tarball] = readdirSync(folder);
    if (status === 0 && tarball) return readFileSync(join(folder, tarball));
    const cause = error ? "npm could not be started" : stderr.trim().split("\n")[0];
    throw new Error(`\`npm pack\` could not copy this package for the job or hook: ${cause}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
