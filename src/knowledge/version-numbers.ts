/** `1.2.3`, `v1.2.3` or `=1.2.3`, less any build metadata. A range gives `undefined`. */
export function exactSemver(text: string | undefined): string | undefined {
  return /^=?\s*v?(\d+\.\d+\.\d+(?:-[\w.-]+)?)(?:\+[\w.-]+)?$/.exec(text?.trim() ?? "")?.[1];
}

const PEP_440 =
  /^v?(?:0!)?(\d+(?:\.\d+){0,5})(?:[-_.]?(alpha|a|beta|b|rc|c|preview|pre)[-_.]?(\d*))?(?:-\d+|[-_.]?(?:post|rev|r)[-_.]?\d*)?(?:[-_.]?dev[-_.]?(\d*))?(?:\+[\w.-]+)?$/;

/** A Python version as a semantic one. A post-release or a local build counts as its release. */
export function fromPep440(text: string | undefined): string | undefined {
  const [, numbers, phase, phaseNumber, dev] = PEP_440.exec(text?.trim().toLowerCase() ?? "") ?? [];
  const release = threeNumbers(numbers);
  if (release === undefined) return undefined;
  const label = phase?.startsWith("a") ? "alpha" : phase?.startsWith("b") ? "beta" : "rc";
  const before = [...(phase ? [label, Number(phaseNumber)] : []), ...(dev === undefined ? [] : ["dev", Number(dev)])];
  return before.length > 0 ? `${release}-${before.join(".")}` : release;
}

/** `[1.2.3]`, or a bare `1.2.3`, which NuGet and Maven both resolve to just that. A range gives `undefined`. */
export function fromBracketed(text: string | undefined): string | undefined {
  const bare = text?.replace(/^\[(.*)\]$/, "$1").trim() ?? "";
  const [, numbers, prerelease = ""] = /^(\d+(?:\.\d+){0,3})(-[\w.-]+)?(?:\+[\w.-]+)?$/.exec(bare) ?? [];
  const release = threeNumbers(numbers);
  return release === undefined ? undefined : release + prerelease;
}

function threeNumbers(dotted: string | undefined): string | undefined {
  if (dotted === undefined) return undefined;
  const [major, minor = 0, patch = 0, ...rest] = dotted.split(".").map(Number);
  return rest.some((number) => number !== 0) ? undefined : `${major}.${minor}.${patch}`;
}
