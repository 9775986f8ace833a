/** `import("./x")` as a type. The promise that such a call gives has no other members. */
const IMPORT_TYPE =
  /(?<=\btypeof )import\(["'][^"'\n]{1,300}["']\)|\bimport\(["'][^"'\n]{1,300}["']\)(?=\.(?!then\b|catch\b|finally\b))/g;

/** The grammar knows an import type only in some places, and a plain name everywhere. */
export function respell(text: string): string {
  return text.includes("import(") ? text.replace(IMPORT_TYPE, (type) => "_".repeat(type.length)) : text;
}
