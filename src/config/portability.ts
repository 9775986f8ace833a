import { readFileSync } from "node:fs";

/**
 * Why Pulumi would reject a config file that `readConfig` has passed. We read files however they were saved, but
 * Pulumi takes only strict JSON in UTF-8.
 */
export function pulumiObjection(file: string): string | undefined {
  const bytes = readFileSync(file);
  const text = bytes.toString("utf8");
  if (/^(efbbbf|fffe|feff)/.test(bytes.toString("hex", 0, 3))) {
    return `${file}: Pulumi cannot read this file. Save it as UTF-8 without a byte order mark.`;
  }
  try {
    if (text.trim() !== "") JSON.parse(text);
    return undefined;
  } catch {
    return `${file}: Pulumi cannot read this file. It takes strict JSON, with no comments and no trailing commas.`;
  }
}
