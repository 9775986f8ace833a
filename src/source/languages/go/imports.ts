import { cached } from "../../../model/collections";

export interface ImportSpec {
  readonly path: string;
  readonly alias?: string;
}

/** The specifier for what a file can name beyond its own declarations: the rest of its package, and its imports. */
export const OWN_PACKAGE = "";

export function specifierOf({ path, alias }: ImportSpec): string {
  return alias ? `${path} ${alias}` : path;
}

export function importSpecOf(specifier: string): ImportSpec {
  const [path = "", alias] = specifier.split(" ");
  return { path, alias };
}

/** What a package whose source is not at hand may call itself, likeliest first. */
export const likelyNames = cached((path: string): readonly string[] => {
  const elements = path.split("/");
  const last = elements.at(-1) ?? "";
  const stem = (/^v\d+$/.test(last) ? (elements.at(-2) ?? last) : last).replace(/\.v\d+$/, "");
  const short = stem.replace(/^(go|pulumi)-|[-.]go$/g, "");
  return [...new Set([stem, last, short].map((name) => name.replace(/[-.]/g, "")))];
});
