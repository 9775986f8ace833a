import { isFile } from "./folders";
import { TextFile } from "./formats/document";
import { InputError } from "./input-error";
import { LIMITS } from "./limits";
import { encodingOf } from "./text";
import { tree } from "./tree";

/** An edit at an offset of `EditableFile.source`. The characters to `remove` must not include a line ending. */
export interface Splice {
  readonly at: number;
  readonly remove?: number;
  readonly insert: string;
}

/** A user's file, to be edited without changing its encoding, its byte order mark or its line endings. */
export class EditableFile {
  private constructor(
    private readonly file: string,
    private readonly text: string,
    private readonly encoding: ReturnType<typeof encodingOf>,
  ) {}

  /** A missing file is read as an empty one. Throws an InputError. */
  static read(file: string): EditableFile {
    const bytes = isFile(file) ? tree().read(file, LIMITS.configBytes) : Buffer.alloc(0);
    const encoding = encodingOf(bytes);
    const read = new EditableFile(file, new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes), encoding);
    if (!read.bytes().equals(bytes)) throw new InputError(file, `is not valid ${encoding.toUpperCase()}`);
    return read;
  }

  /** The text as our parsers take it: with no byte order mark, and every line ending in `\n`. */
  source(): TextFile {
    return new TextFile(this.file, this.text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
  }

  with({ at, remove = 0, insert }: Splice): EditableFile {
    const { text } = this;
    let start = text.startsWith("\uFEFF") ? 1 : 0;
    for (let passed = 0; passed < at; passed++) start += text.startsWith("\r\n", start) ? 2 : 1;
    const lineEnding = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    const edited = text.slice(0, start) + insert.replaceAll("\n", lineEnding) + text.slice(start + remove);
    return new EditableFile(this.file, edited, this.encoding);
  }

  bytes(): Buffer {
    const { text, encoding } = this;
    return encoding === "utf-16be" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, encoding);
  }
}
