import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { CONFIG_FILE_NAME } from "../config/config";
import { repositoryRootOf } from "../files/folders";
import { LIMITS } from "../files/limits";
import { readText } from "../files/text";
import { findOrigin, npmSpec, type Origin, packSelf } from "./origin";
import { withHook } from "./pre-commit";
import { githubWorkflow, gitlabJob, startingConfig } from "./templates";

export interface Wanted {
  readonly github?: boolean;
  readonly gitlab?: boolean;
  readonly "pre-commit"?: boolean;
}

export interface PlannedFile {
  readonly file: string;
  /** `undefined` leaves the file as it is. */
  readonly content?: string | Buffer;
  /** What the file is for. */
  readonly purpose: string;
  /** What the user must still do before the file has an effect. */
  readonly todo?: string;
}

const GITLAB_JOB = ".gitlab/safe-providers.yml";

/** All that `init` writes, worked out first, so that a file that cannot be read leaves nothing half done. Throws an InputError. */
export function planFiles(dir: string, wanted: Wanted): PlannedFile[] {
  const root = repositoryRootOf(dir);
  const purpose = "blocks harm to what is deployed, and warns of other mistakes";
  const config = ifMissing(join(root, CONFIG_FILE_NAME), purpose, startingConfig);
  if (!wanted.github && !wanted.gitlab && !wanted["pre-commit"]) return [config];

  const origin = findOrigin(dir);
  const files = [
    ...(wanted.github ? [forGithub(root, origin)] : []),
    ...(wanted.gitlab ? [forGitlab(root, origin)] : []),
    ...(wanted["pre-commit"] ? [forPreCommit(root, origin)] : []),
  ];
  const needsCopy = "tarball" in origin && files.some(({ content }) => content !== undefined);
  return [config, ...(needsCopy ? copyOfPackage(join(root, origin.tarball)) : []), ...files];
}

/** A broken link counts, since writing would replace it. */
export function exists(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

function ifMissing(file: string, purpose: string, make: () => string | Buffer): PlannedFile {
  return { file, purpose, content: exists(file) ? undefined : make() };
}

function forGithub(root: string, origin: Origin): PlannedFile {
  const file = join(root, ".github", "workflows", "safe-providers.yml");
  return ifMissing(file, "runs `check` on pull requests", () => githubWorkflow(npmSpec(origin)));
}

/** The job goes in `.gitlab-ci.yml` if there is none yet, and otherwise in a file for that one to include. */
function forGitlab(root: string, origin: Origin): PlannedFile {
  const [file, purpose] = [join(root, ".gitlab-ci.yml"), "runs `check` for the Code Quality report"];
  if (!exists(file)) return { file, purpose, content: gitlabJob(npmSpec(origin), "test") };
  const pipeline = readText(file, LIMITS.configBytes);
  if (/^safe-providers:/m.test(pipeline)) return { file, purpose };
  const todo = pipeline.includes(GITLAB_JOB)
    ? undefined
    : `Add it to .gitlab-ci.yml, under \`include:\`, as: - local: ${GITLAB_JOB}`;
  return { ...ifMissing(join(root, GITLAB_JOB), purpose, () => gitlabJob(npmSpec(origin), ".pre")), todo };
}

function forPreCommit(root: string, origin: Origin): PlannedFile {
  const file = join(root, ".pre-commit-config.yaml");
  const content = withHook(file, origin);
  return {
    file,
    content,
    purpose: "runs `check` on each commit",
    todo: content && "Switch it on with: pre-commit install",
  };
}

function copyOfPackage(tarball: string): PlannedFile[] {
  return [
    ifMissing(tarball, "this package, for jobs and hooks to install", packSelf),
    ifMissing(join(dirname(tarball), ".gitignore"), "lets git add that copy", () => "!*.tgz\n"),
  ];
}
