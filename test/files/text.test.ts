import { symlinkSync } from "node:fs";
import { InputError } from "../../src/files/input-error";
import { readText } from "../../src/files/text";
import { LineIndex } from "../../src/model/location";
import { writeTree } from "../harness/tree";

const MEGABYTE = 2 ** 20;
const TEXT = "région: 東京 🙂\nnext\n";
const read = (content: string | Buffer) => readText(`${writeTree({ file: content })}/file`, MEGABYTE);

describe("readText", () => {
  test.each([
    ["UTF-8", TEXT],
    ["UTF-8 with a BOM", `\ufeff${TEXT}`],
    ["CRLF", TEXT.replaceAll("\n", "\r\n")],
    ["CR", TEXT.replaceAll("\n", "\r")],
    ["UTF-16 from PowerShell", Buffer.from(`\ufeff${TEXT.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ])("reads %s", (_name, content) => expect(read(content)).toBe(TEXT));

  test.each([
    ["an empty file", "", ""],
    ["a BOM alone", "\ufeff", ""],
    ["a Latin-1 letter", Buffer.from("# café\nx", "latin1"), "# caf\ufffd\nx"],
    ["a stray control character", `${"a".repeat(200)}\x01`, `${"a".repeat(200)}\x01`],
  ])("reads %s", (_name, content, text) => expect(read(content)).toBe(text));

  test("reads a file of exactly the limit", () => expect(read("a".repeat(MEGABYTE))).toHaveLength(MEGABYTE));

  test.each([
    ["missing", "no such file or folder"],
    ["large/inside", "no such file or folder"],
    ["folder", "is a folder, not a file"],
    ["large", "is larger than the limit of 1 MB"],
    ["loop", "is a loop of symbolic links"],
  ])("names the file and the cause: %s", (name, reason) => {
    const root = writeTree({
      "folder/file": "",
      large: "a".repeat(MEGABYTE + 1),
    });
    symlinkSync("loop", `${root}/loop`);
    const reading = () => readText(`${root}/${name}`, MEGABYTE);
    expect(reading).toThrow(InputError);
    expect(reading).toThrow(`${root}/${name}: ${reason}`);
  });
});

test.each([
  [0, 1, 1],
  [2, 1, 3],
  [3, 2, 1],
  [4, 3, 1],
  [6, 3, 3],
])("LineIndex puts offset %i at %i:%i", (offset, line, column) => {
  expect(new LineIndex("ab\n\ncd").position(offset)).toEqual({ line, column });
});
