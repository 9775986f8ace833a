import type { SourceLanguageId } from "../../knowledge/extensions";
import type { Language } from "../language";

/** A run loads only the front ends that it needs. */
const FRONT_ENDS: Record<SourceLanguageId, () => Promise<{ language: Language }>> = {
  typescript: () => import("./typescript"),
  python: () => import("./python"),
  go: () => import("./go"),
  csharp: () => import("./csharp"),
  java: () => import("./java"),
};

export async function loadLanguage(id: SourceLanguageId): Promise<Language> {
  return (await FRONT_ENDS[id]()).language;
}
