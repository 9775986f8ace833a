export const DOTNET_PROJECT = /\.(?:cs|fs|vb)proj$/i;
/** In the order that MSBuild imports them, before the project. */
export const DOTNET_SHARED_NAMES = ["Directory.Build.props", "Directory.Packages.props"];
/** In the order that Pulumi picks a package manager. */
export const NODE_LOCK_NAMES = ["yarn.lock", "pnpm-lock.yaml", "npm-shrinkwrap.json", "package-lock.json"] as const;
export const PYTHON_FILE_NAMES = ["uv.lock", "poetry.lock", "requirements.txt", "pyproject.toml"];

/** Files that can settle versions for the projects below them. */
export const VERSION_FILE_NAMES = [...NODE_LOCK_NAMES, ...PYTHON_FILE_NAMES, ...DOTNET_SHARED_NAMES, "go.work"];

const MANIFEST_NAMES = [
  ...["package.json", "pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "go.mod"],
  ...["pom.xml", "build.gradle", "build.gradle.kts", "PulumiPlugin.yaml"],
];

/** Whether a file of this name makes its folder a package. */
export function isManifest(name: string): boolean {
  return MANIFEST_NAMES.includes(name) || DOTNET_PROJECT.test(name);
}
