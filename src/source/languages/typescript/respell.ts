/**
 * `import("./x")` as a type. A real `import()` call gives a promise, so any member but `then`, `catch` or `finally`
 * marks a type.
 */
const IMPORT_TYPE =
  /(?<=\btypeof )import\(["'][^"'\n]{1,300}["']\)|\bimport\(["'][^"'\n]{1,300}["']\)(?=\.(?!then\b|catch\b|finally\b))/g;

/** Replaces each import type with a plain name, since the grammar accepts import types only in some places. */
export function respell(text: string): string {
  return text.includes("import(") ? text.replace(IMPORT_TYPE, (type) => "_".repeat(type.length)) : text;
}
