import { extname } from "node:path";
import type { LanguageId } from "../model/source";

export type SourceLanguageId = Exclude<LanguageId, "yaml">;

const LANGUAGE_BY_EXTENSION = new Map<string, SourceLanguageId>([
  ...[".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"].map((end) => [end, "typescript"] as const),
  [".py", "python"],
  [".go", "go"],
  [".cs", "csharp"],
  [".java", "java"],
]);

const LANGUAGE_BY_RUNTIME = new Map<string, SourceLanguageId>([
  ["nodejs", "typescript"],
  ["bun", "typescript"],
  ["python", "python"],
  ["go", "go"],
  ["dotnet", "csharp"],
  ["java", "java"],
]);

/** TypeScript's declaration files hold no code. */
const DECLARATIONS = /\.d\.[cm]?ts$/;

export function languageOfFile(path: string): SourceLanguageId | undefined {
  return DECLARATIONS.test(path) ? undefined : LANGUAGE_BY_EXTENSION.get(extname(path));
}

export function isSourceFile(path: string): boolean {
  return languageOfFile(path) !== undefined;
}

export function languageOfRuntime(runtime: string): SourceLanguageId | undefined {
  return LANGUAGE_BY_RUNTIME.get(runtime);
}
