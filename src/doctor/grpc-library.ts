import { join, resolve } from "node:path";
import { readJsonFile } from "../files/data";
import { isFile, namesIn, upwards } from "../files/folders";
import { textAt } from "../files/formats/document";
import { LIMITS } from "../files/limits";
import { tree } from "../files/tree";
import { lockedVersionsOf } from "../manifests/versions";
import { CouldNotTell, told } from "../model/could-not-tell";
import type { Project } from "../model/project";
import { programDirOf } from "../project/project-file";

export type Environment = Readonly<Record<string, string | undefined>>;
export type GrpcName = "@grpc/grpc-js" | "grpcio";

/** The gRPC library that a program reaches the engine with. A lock file can hold several versions. */
export interface GrpcLibrary {
  readonly name: GrpcName;
  readonly versions: readonly string[];
  readonly origin: "installed" | "locked" | "unknown";
}

/** `undefined` for a runtime other than Node.js and Python. It reads files and runs none of the program. */
export function grpcLibraryOf(project: Project, env: Environment): GrpcLibrary | undefined {
  if (["nodejs", "bun"].includes(project.runtime))
    return library("@grpc/grpc-js", project, () => installedGrpcJs(project));
  if (project.runtime === "python") return library("grpcio", project, () => installedGrpcio(project, env));
  return undefined;
}

/** An unreadable file leaves the version unknown, and the diagnosis says so. */
function library(name: GrpcName, project: Project, findInstalled: () => string | undefined): GrpcLibrary {
  const installed = told(findInstalled);
  if (typeof installed === "string") return { name, versions: [installed], origin: "installed" };
  const locked = told(() => lockedVersionsOf(programDirOf(project), name));
  if (locked instanceof CouldNotTell || locked.length === 0) return { name, versions: [], origin: "unknown" };
  return { name, versions: locked, origin: "locked" };
}

/** The copy that counts is the one that the Pulumi SDK resolves, which may be nested or behind pnpm's links. */
function installedGrpcJs(project: Project): string | undefined {
  const start = programDirOf(project);
  const grpc = findPackage("@grpc/grpc-js", findPackage("@pulumi/pulumi", start) ?? start);
  return grpc && textAt(readJsonFile(join(grpc, "package.json"), LIMITS.configBytes), "version");
}

function findPackage(name: string, from: string): string | undefined {
  const found = [...upwards(from)]
    .map((dir) => join(dir, "node_modules", name))
    .find((dir) => isFile(join(dir, "package.json")));
  return found && tree().realPath(found);
}

function installedGrpcio(project: Project, env: Environment): string | undefined {
  return virtualEnvironments(project, env)
    .flatMap(sitePackages)
    .flatMap(namesIn)
    .map((entry) => /^grpcio-(\d[^-]*)\.dist-info$/.exec(entry)?.[1])
    .find((version) => version !== undefined);
}

function virtualEnvironments(project: Project, env: Environment): string[] {
  const { virtualenv, toolchain } = project.runtimeOptions;
  if (typeof virtualenv === "string") return [resolve(project.dir, virtualenv)];
  // A uv workspace keeps one environment at its root.
  if (toolchain === "uv") return [...upwards(project.dir)].map((dir) => join(dir, ".venv"));
  return [env.VIRTUAL_ENV ?? join(project.dir, ".venv")];
}

function sitePackages(virtualEnvironment: string): string[] {
  const lib = join(virtualEnvironment, "lib");
  const windows = join(virtualEnvironment, "Lib", "site-packages");
  return [...namesIn(lib).map((python) => join(lib, python, "site-packages")), windows];
}
