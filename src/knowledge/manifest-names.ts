export const DOTNET_PROJECT = /\.(?:cs|fs|vb)proj$/i;
/** In the order that MSBuild imports them, before the project. */
export const DOTNET_SHARED_NAMES = ["Directory.Build.props", "Directory.Packages.props"];
/** Only pnpm reads package.yaml, and it prefers package.json. */
export const NODE_MANIFEST_NAMES = ["package.json", "package.yaml"];
/** In the order that Pulumi picks a package manager. */
export const NODE_LOCK_NAMES = [
  "yarn.lock",
  "pnpm-lock.yaml",
  "bun.lock",
  "bun.lockb",
  "npm-shrinkwrap.json",
  "package-lock.json",
] as const;
/**
 * First those that Pulumi installs from, in its order, then the locks of other tools, then the files that only declare
 * dependencies.
 */
export const PYTHON_FILE_NAMES = [
  "uv.lock",
  "poetry.lock",
  "requirements.txt",
  "pylock.toml",
  "pdm.lock",
  "Pipfile.lock",
  "pyproject.toml",
  "Pipfile",
] as const;
export const GRADLE_BUILD_NAMES = ["build.gradle", "build.gradle.kts"];
export const GRADLE_SETTINGS_NAMES = ["settings.gradle", "settings.gradle.kts"];
/** It stands in a folder named `gradle`, beside the settings. */
export const GRADLE_CATALOGUE_NAME = "libs.versions.toml";

const MANIFEST_NAMES = [
  ...NODE_MANIFEST_NAMES,
  ...GRADLE_BUILD_NAMES,
  ...[
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "requirements.txt",
    "Pipfile",
    "go.mod",
    "pom.xml",
    "PulumiPlugin.yaml",
  ],
];
const WORKSPACE_NAMES: readonly string[] = [
  ...NODE_LOCK_NAMES,
  ...PYTHON_FILE_NAMES,
  ...DOTNET_SHARED_NAMES,
  ...GRADLE_SETTINGS_NAMES,
  ...["go.work", "pnpm-workspace.yaml", "Directory.Build.targets", "packages.lock.json", "gradle.lockfile"],
];
/** Files that others extend or include, under names of the user's choosing. */
const INCLUDED = /^(?:[jt]sconfig.*\.json|(?:requirements|constraints).*\.txt)$/;

/** Whether a file of this name makes its folder a package. */
export function isManifest(name: string): boolean {
  return MANIFEST_NAMES.includes(name) || DOTNET_PROJECT.test(name);
}

/** Whether a file of this name can settle versions or imports for the projects in and below its folder. */
export function reachesDown(name: string): boolean {
  return isManifest(name) || WORKSPACE_NAMES.includes(name) || INCLUDED.test(name);
}
