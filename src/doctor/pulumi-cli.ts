import { spawnSync } from "node:child_process";
import type { Diagnosis } from "./diagnosis";
import type { Environment } from "./grpc-library";
import { isAtLeast } from "./version";

const TIMEOUT_SECONDS = 15;

const HAZARDS = [
  {
    fixedIn: "3.151.0",
    harm: "moving resources to an explicit provider, or renaming it with no alias, replaces them",
  },
  {
    fixedIn: "3.252.0",
    harm: "a leftover `import` option whose ID differs from the stored one can delete the resource",
  },
] as const;

/** Asks the `pulumi` on the PATH for its version. An old CLI is a hazard, not a broken run, so this only warns. */
export function diagnosePulumiCli(env: Environment): Diagnosis {
  const run = spawnSync("pulumi", ["version"], {
    // The update check is the one connection that `pulumi version` opens.
    env: { ...env, PULUMI_SKIP_UPDATE_CHECK: "true" },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    timeout: TIMEOUT_SECONDS * 1000,
  });
  const version = run.status === 0 ? /^v?(\d+\.\d+\.\d+)/m.exec(run.stdout)?.[1] : undefined;
  if (version === undefined) {
    return { status: "warning", message: `${describeFailure(run.error)}, so its version was not checked.` };
  }
  const hazards = HAZARDS.filter(({ fixedIn }) => !isAtLeast(version, fixedIn));
  if (hazards.length === 0) return { status: "ok", message: `Version ${version} has none of the known hazards.` };
  const lines = [
    `Version ${version} is old enough for ${hazards.length === 1 ? "a known hazard" : "known hazards"}.`,
    ...hazards.map(({ fixedIn, harm }) => `Before ${fixedIn}, ${harm}.`),
    `Fix: upgrade the Pulumi CLI to ${hazards.at(-1)?.fixedIn} or later.`,
  ];
  return { status: "warning", message: lines.join("\n") };
}

function describeFailure(error: NodeJS.ErrnoException | undefined): string {
  if (error?.code === "ENOENT") return "There is no `pulumi` on the PATH";
  if (error?.code === "ETIMEDOUT") return `\`pulumi version\` gave no answer in ${TIMEOUT_SECONDS} seconds`;
  return "`pulumi version` gave no version number";
}
