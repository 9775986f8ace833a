import { addTo, cached, closure, once } from "../model/collections";
import { mergeFacts, type SourceFacts } from "../model/source";
import { analyseLanguage, type Coverage } from "./analysis/analyse";
import { SummaryEvaluator } from "./analysis/evaluator";
import { Liveness, modulesGivenAwayBy, namesOf } from "./analysis/liveness";
import { isAssignedLater, variablesChangedBy, variablesUsedBy } from "./analysis/shared-variables";
import { mayTransformStack } from "./analysis/transforms";
import type { ProgramStart } from "./language";
import { factsBeyond, inOrder, withUnknownValues } from "./library-facts";
import {
  type Binding,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  type Import,
  variableOf,
  WHOLE_MODULE,
} from "./summary";
import type { Module } from "./values";
import type { ProgramFrontEnd, SourceWorkspace } from "./workspace";

/**
 * What a file refers to: the library files that its code names, and the variables that it shares with code that runs on
 * load.
 */
interface References {
  readonly files: readonly string[];
  readonly variables: readonly Binding[];
}

/**
 * A large set of files that programs load together, such as through a barrel. Each program uses few of them. The rest
 * are its bystanders: the program names nothing in them, and shares no mutated variable with the code that they run on
 * load. No value flows between a program and its bystanders, so their facts are the same for every program.
 */
export class Library {
  private readonly summaries: readonly FileSummary[];
  /** The files that declare each name that other files can use. */
  private readonly declaring = new Map<string, string[]>();
  /** For each re-exported name: the file that re-exports it, and what it refers to there. */
  private readonly aliases = new Map<string, [FileSummary, Expression][]>();
  /** A cache of each library file's references. */
  private readonly references = new Map<string, References>();
  private readonly transforming: readonly string[];
  /** One import for each specifier that may resolve differently in another program. */
  private readonly open = new Map<string, [Import, Module]>();

  /** The facts of the code that runs whenever the library is loaded. */
  private readonly facts = once((): SourceFacts =>
    analyseLanguage(this.frontEnd, this.workspace, { named: new Set(), entries: new Set(), reached: this.files }),
  );

  /**
   * For the code that runs on load: which files use each variable, which files name each file, and which variables
   * change.
   */
  private readonly onLoad = once(() => {
    const usersOf = new Map<Binding, string[]>();
    const namersOf = new Map<string, string[]>();
    const evaluator = new SummaryEvaluator(this.frontEnd, this.workspace, []);
    const liveness = new Liveness(this.summaries, new Set(), evaluator);
    for (const file of this.summaries) {
      const running = file.functions.filter((code) => liveness.isLive(code));
      for (const variable of variablesUsedBy(running, evaluator)) addTo(usersOf, variable, file.path);
      for (const other of this.filesNamedBy(file, running, evaluator)) addTo(namersOf, other, file.path);
    }
    const changed = new Set(this.summaries.flatMap((file) => variablesChangedBy(file, evaluator)));
    for (const variable of usersOf.keys()) if (isAssignedLater(variable)) changed.add(variable);
    return { usersOf, namersOf, changed };
  });

  constructor(
    readonly files: ReadonlySet<string>,
    private readonly frontEnd: ProgramFrontEnd,
    private readonly workspace: SourceWorkspace,
  ) {
    this.summaries = [...files].flatMap((path) => workspace.ownSummary(path) ?? []);
    this.transforming = this.summaries.filter(mayTransformStack).map(({ path }) => path);
    for (const file of this.summaries) this.index(file);
  }

  /** Whether a program resolves the library's imports in the same way as the program that the library was built for. */
  isResolvedAlike(program: ProgramStart): boolean {
    return [...this.open.values()].every(([each, module]) =>
      isSame(this.frontEnd.resolver.resolve(each, program), module),
    );
  }

  /** `coverage` has the files that the program reaches apart from the library. */
  analyse(frontEnd: ProgramFrontEnd, coverage: Coverage): SourceFacts {
    const { workspace, files } = this;
    const { named, reached: own } = coverage;
    const analyse = (reached: ReadonlySet<string>): SourceFacts =>
      analyseLanguage(frontEnd, workspace, { ...coverage, reached });
    const concerned = this.concerning([...own, ...named], frontEnd);
    const reached = new Set([...concerned].filter((path) => own.has(path) || files.has(path)));
    if (reached.size >= files.size && [...files].every((path) => reached.has(path))) return analyse(reached);

    const facts = withUnknownValues(analyse(reached), this.facts());
    const bystanders = factsBeyond(this.facts(), facts, reached);
    // A stack transform affects every resource of the stack, even in files that the program never names.
    const isTransformed =
      bystanders.constructions.length > 0 &&
      [...reached].flatMap((path) => workspace.ownSummary(path) ?? []).some(mayTransformStack);
    return isTransformed ? analyse(new Set([...own, ...files])) : inOrder(mergeFacts([facts, bystanders]));
  }

  /** A program's own files, and all of the library but the bystanders. */
  private concerning(own: readonly string[], frontEnd: ProgramFrontEnd): Set<string> {
    const evaluator = new SummaryEvaluator(frontEnd, this.workspace, []);
    const { usersOf, namersOf, changed } = this.onLoad();
    const ownFiles = own.flatMap((path) => this.workspace.ownSummary(path) ?? []);
    const changedByProgram = new Set(ownFiles.flatMap((file) => variablesChangedBy(file, evaluator)));
    const concerned = new Set([...own, ...this.transforming]);
    const sharing = new Set<string>();
    const addSharing = (start: string): void => {
      if (sharing.has(start)) return;
      // Code that uses a shared variable may store its arguments there, so its callers are included too.
      for (const path of closure(start, (each) => (sharing.has(each) ? [] : (namersOf.get(each) ?? [])))) {
        sharing.add(path);
        concerned.add(path);
      }
    };
    for (const path of concerned) {
      const { files, variables } = this.referencesOf(path, evaluator);
      // Every library file is included, so there is nothing left to search.
      if (files.length === this.files.size) return new Set([...concerned, ...files]);
      for (const other of files) concerned.add(other);
      for (const variable of variables) {
        if (changed.has(variable) || changedByProgram.has(variable)) usersOf.get(variable)?.forEach(addSharing);
      }
    }
    return concerned;
  }

  private referencesOf(path: string, evaluator: SummaryEvaluator): References {
    const known = this.references.get(path);
    const file = this.workspace.ownSummary(path);
    if (known || !file) return known ?? { files: [], variables: [] };
    const { usersOf } = this.onLoad();
    const references = {
      files: this.filesNamedBy(file, file.functions, evaluator),
      variables: [...variablesUsedBy(file.functions, evaluator)].filter((variable) => usersOf.has(variable)),
    };
    if (this.files.has(path)) this.references.set(path, references);
    return references;
  }

  private index(file: FileSummary): void {
    for (const name of file.classes.flatMap((each) => namesOf(each, this.frontEnd.language)))
      addTo(this.declaring, name, file.path);
    for (const [name, binding] of file.exports.bindings) {
      const values = binding.values.flatMap(behindName);
      if (values.length === 0 || !values.every(importOf)) addTo(this.declaring, name, file.path);
      for (const value of values) if (importOf(value)) addTo(this.aliases, name, [file, value]);
    }
    const { resolver, program } = this.frontEnd;
    for (const each of file.imports) {
      if (this.open.has(each.specifier) || !resolver.dependsOnProgram?.(each)) continue;
      this.open.set(each.specifier, [each, resolver.resolve(each, program)]);
    }
  }

  /**
   * The library files that some code names. Like `Liveness`, this matches by name, so it may return too many files but
   * never too few.
   */
  private filesNamedBy(file: FileSummary, code: readonly FunctionSummary[], evaluator: SummaryEvaluator): string[] {
    if (code.some((each) => modulesGivenAwayBy(each, evaluator).some(({ files }) => files.length > 0))) {
      return [...this.files];
    }
    const names = new Set<string>();
    // The index lacks the re-exports of files outside the library.
    const bindings = new Set(this.files.has(file.path) ? [] : file.exports.bindings.values());
    for (const { mentions } of code) {
      for (const mention of mentions) {
        const binding = mention.kind === "name" && variableOf(mention);
        if (binding) bindings.add(binding);
        // Other files may add to a class.
        if (!binding || binding.values.some(({ kind }) => kind === "class")) names.add(mention.name);
      }
    }
    const values = [...bindings].flatMap((binding) => binding.values.flatMap(behindName));
    for (const name of values.flatMap(namesImportedBy)) names.add(name);
    const paths = new Set([
      ...[...names].flatMap(this.filesOffering),
      ...values.flatMap((value) => filesImportedBy(value, evaluator.frontEnd)),
      // A module that exports one value (`module.exports = …`) can be used without naming an export.
      ...file.imports
        .flatMap((each) => filesImportedBy(each, evaluator.frontEnd))
        .filter((path) => this.isOneValue(path)),
    ]);
    return [...paths].filter((path) => this.files.has(path));
  }

  private readonly filesOffering = cached((start: string): readonly string[] => {
    const aliasesOf = (name: string): [FileSummary, Expression][] => this.aliases.get(name) ?? [];
    const names = closure(start, (name) => aliasesOf(name).flatMap(([, value]) => namesImportedBy(value)));
    const paths = names.flatMap((name) => [
      ...(this.declaring.get(name) ?? []),
      // `Liveness` needs the files that rename an export in order to follow it.
      ...aliasesOf(name).flatMap(([{ path }, value]) => (value.kind === "member" && value.name !== name ? path : [])),
      ...aliasesOf(name).flatMap(([, value]) => filesImportedBy(value, this.frontEnd)),
    ]);
    return [...new Set(paths)];
  });

  private isOneValue(path: string): boolean {
    return this.workspace.summary(path)?.exports.bindings.has(WHOLE_MODULE) === true;
  }
}

/** The import, if a value is a module or a name taken from one. */
function importOf(value: Expression): Import | undefined {
  const whole = value.kind === "member" ? value.object : value;
  return whole.kind === "import" ? whole : undefined;
}

function filesImportedBy(value: Expression, { resolver, program }: ProgramFrontEnd): readonly string[] {
  const imported = importOf(value);
  return imported ? resolver.resolve(imported, program).files : [];
}

function namesImportedBy(value: Expression): string[] {
  return value.kind === "member" && importOf(value) ? [value.name] : [];
}

/** `export { a as b }` binds `b` to a name. */
function behindName(value: Expression): readonly Expression[] {
  return (value.kind === "name" && variableOf(value)?.values) || [value];
}

function isSame(a: Module, b: Module): boolean {
  return a === b || (!a.find && !b.find && a.external === b.external && a.files.join() === b.files.join());
}
