import { dirname, join } from "node:path";
import { addTo, cached, cachedWeakly } from "../../../model/collections";
import type { Workspace } from "../../language";
import type { Expression, FileSummary } from "../../summary";
import { reference } from "../../summary";
import type { Module } from "../../values";

/** A file with such a constraint is a script or a list of tools, and in no build of its folder's package. */
const NEVER_BUILT = /^\/\/ ?(go:build|\+build) +(ignore|tools|mage)\s*$/m;
const COMMENT_OR_CLAUSE = /\/\/.*|\/\*[^]*?(?:\*\/|$)|\bpackage\s+([\p{L}\p{N}_]+)/gu;

/**
 * The files of one package. Its `module` lists no files, and finds members through an index instead, so that lookups
 * stay fast in a large package.
 */
export class Package {
  readonly module: Module = { files: [], find: (name) => this.find(name) };
  /**
   * Maps each name to the files that declare it. It holds paths, since the workspace may drop a summary and rebuild it.
   */
  private index?: Map<string, string[]>;

  constructor(
    readonly name: string | undefined,
    readonly files: readonly string[],
    private readonly workspace: Workspace,
  ) {}

  find(name: string): Expression[] | undefined {
    return this.declaring(name)?.map(({ scope }) => reference(name, scope));
  }

  /** The declarations of a method. There can be several, in files with different build constraints. */
  methods(type: string, name: string): readonly Expression[] {
    const key = `${type}.${name}`;
    return (this.declaring(key) ?? []).flatMap((file) => methodsOf(file).get(key) ?? []);
  }

  private declaring(key: string): FileSummary[] | undefined {
    if (!this.index) {
      this.index = new Map();
      for (const path of this.files) {
        const file = this.workspace.summary(path);
        if (!file) continue;
        for (const name of [...file.scope.bindings.keys(), ...methodsOf(file).keys()]) addTo(this.index, name, path);
      }
    }
    return this.index
      .get(key)
      ?.map((path) => this.workspace.summary(path))
      .filter((file) => file !== undefined);
  }
}

/** A file's methods, by `Type.name`. */
const methodsOf = cachedWeakly((file: FileSummary): ReadonlyMap<string, Expression[]> => {
  const table = new Map<string, Expression[]>();
  for (const { name: type, members } of file.classes) {
    for (const [name, { values }] of members) for (const value of values) addTo(table, `${type}.${name}`, value);
  }
  return table;
});

/** Groups the files of folders into packages, as `go build` and `go test` do. */
export class Packages {
  /** What importing or building a folder gives. */
  readonly in = cached((folder: string): Package => {
    const files = this.builtFiles(folder).filter((path) => !isTest(path));
    const name = files.map((path) => this.headerOf(path).name).find((each) => each !== undefined);
    return new Package(name, files, this.workspace);
  });

  private readonly testsIn = cached((folder: string) =>
    cached((name: string | undefined): Package => {
      const files = this.builtFiles(folder).filter((path) => this.headerOf(path).name === name);
      return new Package(name, files, this.workspace);
    }),
  );

  private readonly headerOf = cached((path: string): { name?: string; isBuilt: boolean } => {
    const text = this.workspace.read(path) ?? "";
    for (const { 1: name, index } of text.matchAll(COMMENT_OR_CLAUSE)) {
      if (name) return { name, isBuilt: !NEVER_BUILT.test(text.slice(0, index)) };
    }
    return { isBuilt: true };
  });

  constructor(private readonly workspace: Workspace) {}

  /** The package whose names a file can use. */
  of(path: string): Package {
    const { name, isBuilt } = this.headerOf(path);
    if (!isBuilt) return new Package(name, [path], this.workspace);
    return isTest(path) ? this.testsIn(dirname(path))(name) : this.in(dirname(path));
  }

  private builtFiles(folder: string): string[] {
    return this.workspace
      .list(folder)
      .files.filter((name) => /^[^._].*\.go$/s.test(name))
      .map((name) => join(folder, name))
      .filter((path) => this.headerOf(path).isBuilt);
  }
}

function isTest(path: string): boolean {
  return path.endsWith("_test.go");
}
