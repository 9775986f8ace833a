import { readJsonFile } from "../../src/files/data";
import { findOwningProjectFile, findProjectFile, readProject } from "../../src/project/project-file";
import { writeTree } from "../harness/tree";
import { load, projectFile } from "./load";

describe("readProject", () => {
  test.each([
    ["a runtime's name", "Pulumi.yaml", projectFile("go"), { name: "app", runtime: "go", refreshesAlways: false }],
    [
      "a runtime with options",
      "Pulumi.yml",
      "name: app\nruntime:\n  name: python\n  options:\n    toolchain: uv\n    typecheck: false",
      { runtime: "python", runtimeOptions: { toolchain: "uv", typecheck: false } },
    ],
    ["JSON", "Pulumi.json", '{"name": "app", "runtime": {"name": "java"}}', { name: "app", runtime: "java" }],
    ["refresh", "Pulumi.yaml", projectFile("go", "options:\n  refresh: always"), { refreshesAlways: true }],
    ["another refresh", "Pulumi.yaml", projectFile("go", "options: {refresh: true}"), { refreshesAlways: false }],
    ["a template", "Pulumi.yaml", "name: ${PROJECT}\ndescription: ${DESCRIPTION}\nruntime: go", { name: "${PROJECT}" }],
    ["a runtime in capitals", "Pulumi.yaml", projectFile("NodeJS"), { runtime: "nodejs" }],
    ["no runtime", "Pulumi.yaml", "name: app", { runtime: "" }],
    ["an unknown tag", "Pulumi.yaml", "name: !Sub app\nruntime: !!str go\nx: !!int 3", { name: "app", runtime: "go" }],
    ["a second document", "Pulumi.yaml", "---\nname: app\nruntime: go\n---\nname: other", { name: "app" }],
    ["loose indentation", "Pulumi.yaml", 'name: app\nruntime: go\ndescription: "a\nb"\nx: [\na\n]', { name: "app" }],
  ])("reads %s", (_name, name, text, expected) => {
    const dir = writeTree({ [name]: text });
    expect(readProject(`${dir}/${name}`)).toMatchObject({ dir, file: `${dir}/${name}`, ...expected });
  });

  test("makes main absolute", () => {
    const root = writeTree({ "a/Pulumi.yaml": projectFile("nodejs", "main: ../src/") });
    expect(readProject(`${root}/a/Pulumi.yaml`).main).toBe(`${root}/src`);
  });

  test.each([
    ["", "1: has no `name`, which every project needs"],
    ["- a", "1: must be a mapping of keys to values"],
    ["runtime: go\nname: [a]", "2: `name` must be text"],
    ["name: a\nruntime: [go]", "2: `runtime` must be a name, or a mapping with a `name`"],
    [projectFile("go", "main: {a: b}"), "3: `main` must be text"],
    [projectFile("go", "config: [a]"), "3: `config` must be a mapping"],
    [projectFile("go", "name: b"), "3: is not valid YAML: duplicated mapping key"],
    [Buffer.from(projectFile("go"), "utf16le"), "1: is not valid YAML: control characters are not allowed"],
    [projectFile("go", "x: {<<: text}"), "3: is not valid YAML: only mappings can be merged"],
    [projectFile("go", "x: *hunter2"), "3: is not valid YAML: unidentified alias"],
    [projectFile("go", 'x: "open\n'), "3: is not valid YAML: a quote, bracket, comma, colon or dash is missing"],
    [projectFile("go", "x:\n\ty: 1"), "4: is not valid YAML: tab characters must not be used in indentation"],
  ])("rejects %j", async (text, problem) => {
    expect((await load({ "Pulumi.yaml": text })).problems).toEqual([`Pulumi.yaml:${problem}`]);
  });
});

describe("finding a project file", () => {
  const root = writeTree({
    "a/Pulumi.yml": "",
    "a/Pulumi.yaml": "",
    "a/b/c.ts": "",
    "a/b/Pulumi.yaml/x": "",
    "j/Pulumi.yaml": "",
    "j/Pulumi.json": "",
  });

  test.each([
    ["a", "a/Pulumi.yaml"],
    ["j", "j/Pulumi.json"],
    ["a/b", undefined],
    ["missing", undefined],
  ])("in %s", (dir, file) => expect(findProjectFile(`${root}/${dir}`)).toBe(file && `${root}/${file}`));

  test.each(["a", "a/b", "a/b/c.ts", "a/Pulumi.yml"])("above %s", (path) => {
    expect(findOwningProjectFile(`${root}/${path}`)).toBe(`${root}/a/Pulumi.yaml`);
  });

  test("above a folder that has none", () => expect(findOwningProjectFile(root)).toBeUndefined());
});

describe("readJsonFile", () => {
  const read = (text: string) => readJsonFile(`${writeTree({ "a.json": text })}/a.json`, 1000);

  test.each([
    ['{"a": [1]}', { a: [1] }],
    ['// why\n{"a": /* one */ [1,],}', { a: [1] }],
    [" \n", undefined],
  ])("reads %j", (text, value) => expect(read(text)).toEqual(value));

  test.each([
    ['{\n"a": 1\n"b": 2}', "a.json:3: is not valid JSON: comma expected"],
    ['{"a": hunter2}', "a.json:1: is not valid JSON: invalid symbol"],
    ['{"a": 1', "a.json:1: is not valid JSON: close brace expected"],
  ])("rejects %j", (text, message) => expect(() => read(text)).toThrow(message));
});
