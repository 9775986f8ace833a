import { addTo } from "../../model/collections";
import type { Evaluator, Language } from "../language";
import {
  type ClassSummary,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  variableOf,
  WHOLE_MODULE,
} from "../summary";
import type { Module } from "../values";

type Declaration = FunctionSummary | ClassSummary;

/**
 * Finds the top-level functions and classes of imported files that a program can use, so that an unused component in a
 * library does not block the program. It matches by name alone, so it may call dead code live, but never the reverse.
 */
export class Liveness {
  private readonly declarations = new Set<Expression>();
  /** What each name that has not been used yet could stand for. */
  private readonly byName = new Map<string, Expression[]>();
  private readonly byFile = new Map<string, Declaration[]>();
  private readonly live = new Set<Expression>();
  private liveDeclarations = 0;

  constructor(
    files: readonly FileSummary[],
    entries: ReadonlySet<string>,
    private readonly evaluator: Evaluator,
  ) {
    for (const file of files) this.index(file, entries.has(file.path));
    const bodies = new Map<Expression | undefined, FunctionSummary[]>();
    for (const file of files) {
      for (const each of file.functions) addTo(bodies, this.declarationAround(each), each);
      // The runtime itself may call what an entry file exports.
      if (entries.has(file.path)) for (const name of file.exports.bindings.keys()) this.use(name);
    }
    for (const root of bodies.get(undefined) ?? []) this.useMentionsOf(root);
    for (const expression of this.live) {
      if (this.liveDeclarations === this.declarations.size) break;
      if (expression.kind === "name" || expression.kind === "member") this.use(expression.name);
      for (const body of bodies.get(expression) ?? []) this.useMentionsOf(body);
    }
  }

  isLive(code: FunctionSummary): boolean {
    const declaration = this.declarationAround(code);
    return !declaration || this.live.has(declaration);
  }

  private index(file: FileSummary, isEntry: boolean): void {
    const add = (name: string, value: Expression): void => {
      addTo(this.byName, name, value);
      if (isEntry || (value.kind !== "function" && value.kind !== "class")) return;
      this.declarations.add(value);
      if (name === WHOLE_MODULE || value.runsUnnamed) this.markLive(value);
      addTo(this.byFile, file.path, value);
    };
    for (const each of file.classes) for (const name of namesOf(each, this.evaluator.language)) add(name, each);
    for (const { bindings } of new Set([file.scope, file.exports])) {
      for (const [name, { values }] of bindings) for (const value of values) add(name, value);
    }
  }

  private useMentionsOf(code: FunctionSummary): void {
    for (const { name } of code.mentions) this.use(name);
    for (const { files } of modulesGivenAwayBy(code, this.evaluator)) this.useAllOf(files);
  }

  private useAllOf(paths: readonly string[]): void {
    // A barrel declares nothing itself, and could re-export anything.
    const isBarrel = paths.some((path) => !this.byFile.has(path));
    const given = isBarrel ? this.declarations : paths.flatMap((path) => this.byFile.get(path) ?? []);
    for (const declaration of given) this.markLive(declaration);
  }

  private use(name: string): void {
    const expressions = this.byName.get(name);
    if (!expressions) return;
    this.byName.delete(name);
    for (const expression of expressions) this.markLive(expression);
  }

  private markLive(expression: Expression): void {
    if (this.live.has(expression)) return;
    this.live.add(expression);
    if (this.declarations.has(expression)) this.liveDeclarations++;
  }

  /** The outermost declaration that some code is part of. */
  private declarationAround(code: FunctionSummary): Declaration | undefined {
    let outermost = code;
    while (outermost.parent?.parent) outermost = outermost.parent;
    const candidate = outermost.owner ?? outermost;
    return this.declarations.has(candidate) ? candidate : undefined;
  }
}

/** The modules that a function passes on or indexes as a whole. Any of their exports may then be used. */
export function modulesGivenAwayBy({ mentions }: FunctionSummary, evaluator: Evaluator): Module[] {
  const modules: Module[] = [];
  let position = 0;
  for (const mention of mentions) {
    const next = mentions[++position];
    if (mention.kind !== "name" || (next?.kind === "member" && next.object === mention)) continue;
    if (!variableOf(mention)?.values.some(isImported)) continue;
    for (const value of evaluator.evaluate(mention)) if (value.kind === "module") modules.push(value.module);
  }
  return modules;
}

/** A class is used through its own name, or through that of an extension method. */
export function namesOf({ name, members }: ClassSummary, { hasExtensionMethods }: Language): string[] {
  const isExtension = (value: Expression): boolean =>
    hasExtensionMethods && value.kind === "function" && value.parameters[0]?.index === -1;
  const names = name === undefined ? [] : [name];
  for (const [member, { values }] of members) if (values.some(isExtension)) names.push(member);
  return names;
}

/** A module, or a name taken from one, which may be a submodule. */
function isImported(value: Expression): boolean {
  return (value.kind === "member" ? value.object : value).kind === "import";
}
