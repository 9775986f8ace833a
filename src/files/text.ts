import { tree } from "./tree";

/** Reads UTF-8, or UTF-16 with a byte order mark. Every line ends in `\n`. Throws an InputError. */
export function readText(file: string, maxBytes: number): string {
  const bytes = tree().read(file, maxBytes);
  const mark = bytes.toString("hex", 0, 2);
  const text = new TextDecoder(mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8").decode(bytes);
  return text.replace(/\r\n?/g, "\n");
}
