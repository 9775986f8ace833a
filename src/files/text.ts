import { tree } from "./tree";

/** Reads UTF-8, or UTF-16 with a byte order mark. Every line ends in `\n`. Throws an InputError. */
export function readText(file: string, maxBytes: number): string {
  const bytes = tree().read(file, maxBytes);
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, "\n");
}

export function encodingOf(bytes: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  const mark = bytes.toString("hex", 0, 2);
  return mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
}
