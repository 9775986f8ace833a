import { addTo, cached, closure, once } from "../model/collections";
import type { Location } from "../model/location";
import { compareLocations } from "../model/report";
import { factsIn, mergeFacts, type SourceFacts } from "../model/source";
import { analyseLanguage, type Coverage } from "./analysis/analyse";
import { SummaryEvaluator } from "./analysis/evaluator";
import { Liveness, modulesGivenAwayBy, namesOf } from "./analysis/liveness";
import { mayTransformStack } from "./analysis/transforms";
import type { Evaluator } from "./language";
import {
  type Expression,
  type FileSummary,
  type FunctionSummary,
  type Import,
  variableOf,
  WHOLE_MODULE,
} from "./summary";
import type { Module } from "./values";
import type { FrontEnd, SourceWorkspace } from "./workspace";

/**
 * Many files that programs load together, as through a barrel. A program has to do with few of them. The others are
 * bystanders: it names nothing in them, and the code that they run by being loaded names nothing that it has to do
 * with. So nothing flows between it and them, and their facts are the same for every program.
 */
export class Library {
  private readonly summaries: readonly FileSummary[];
  /** The files that declare each name that other files can use. */
  private readonly declaring = new Map<string, string[]>();
  /** For a name that is only handed on: the file that does so, and what it stands for there. */
  private readonly aliases = new Map<string, [FileSummary, Expression][]>();
  /** The files that any code in a file names. */
  private readonly named = new Map<string, readonly string[]>();
  private readonly transforming: readonly string[];
  /** One import for each specifier that a program could give another meaning. */
  private readonly open = new Map<string, [Import, Module]>();

  /** The facts of the code that runs whenever the library is loaded. */
  private readonly facts = once((): SourceFacts =>
    analyseLanguage(this.frontEnd, this.workspace, { named: new Set(), entries: new Set(), reached: this.files }),
  );

  /** The files that such code in a file names, and those whose such code names it. */
  private readonly ties = once(() => {
    const ties = new Map<string, string[]>();
    const evaluator = this.newEvaluator();
    const liveness = new Liveness(this.summaries, new Set(), evaluator);
    for (const file of this.summaries) {
      const running = file.functions.filter((code) => liveness.isLive(code));
      for (const other of this.filesNamedBy(file, running, evaluator)) {
        addTo(ties, file.path, other);
        addTo(ties, other, file.path);
      }
    }
    return ties;
  });

  constructor(
    readonly files: ReadonlySet<string>,
    private readonly frontEnd: FrontEnd,
    private readonly workspace: SourceWorkspace,
  ) {
    this.summaries = [...files].flatMap((path) => workspace.ownSummary(path) ?? []);
    this.transforming = this.summaries.filter(mayTransformStack).map(({ path }) => path);
    for (const file of this.summaries) this.index(file);
  }

  /** Whether the program under analysis resolves the library's imports as the one did for which it was made. */
  isResolvedAlike(): boolean {
    return [...this.open.values()].every(([each, module]) => isSame(this.frontEnd.resolver.resolve(each), module));
  }

  /** `coverage` has the files that the program reaches apart from the library. */
  analyse(coverage: Coverage): SourceFacts {
    const { frontEnd, workspace, files } = this;
    const { named, reached: own } = coverage;
    const analyse = (reached: ReadonlySet<string>): SourceFacts =>
      analyseLanguage(frontEnd, workspace, { ...coverage, reached });
    const concerned = this.concerning([...own, ...named]);
    const reached = new Set([...concerned].filter((path) => own.has(path) || files.has(path)));
    if (reached.size >= files.size && [...files].every((path) => reached.has(path))) return analyse(reached);

    const bystanders = factsIn(this.facts(), (path) => !reached.has(path));
    // A transform reaches every resource of the stack, with no name.
    const isTransformed =
      bystanders.constructions.length > 0 &&
      [...reached].flatMap((path) => workspace.ownSummary(path) ?? []).some(mayTransformStack);
    return isTransformed ? analyse(new Set([...own, ...files])) : inOrder(mergeFacts([analyse(reached), bystanders]));
  }

  /** A program's own files, and all of the library but the bystanders. */
  private concerning(own: Iterable<string>): Set<string> {
    const evaluator = this.newEvaluator();
    const concerned = new Set([...own, ...this.transforming]);
    for (const path of concerned) {
      const file = this.workspace.ownSummary(path);
      const named = this.named.get(path) ?? (file ? this.filesNamedBy(file, file.functions, evaluator) : []);
      if (this.files.has(path)) this.named.set(path, named);
      // Once all are in, it does not matter how they hang together.
      if (named.length === this.files.size) return new Set([...concerned, ...named]);
      for (const other of [...named, ...(this.ties().get(path) ?? [])]) concerned.add(other);
    }
    return concerned;
  }

  private index(file: FileSummary): void {
    for (const name of file.classes.flatMap(namesOf)) addTo(this.declaring, name, file.path);
    for (const [name, binding] of file.exports.bindings) {
      const values = binding.values.flatMap(behindName);
      if (values.length === 0 || !values.every(importOf)) addTo(this.declaring, name, file.path);
      for (const value of values) if (importOf(value)) addTo(this.aliases, name, [file, value]);
    }
    const { resolver } = this.frontEnd;
    for (const each of file.imports) {
      if (this.open.has(each.specifier) || !resolver.dependsOnProgram?.(each)) continue;
      this.open.set(each.specifier, [each, resolver.resolve(each)]);
    }
  }

  /** It goes by names, as liveness does, and so errs only towards too many files. */
  private filesNamedBy(file: FileSummary, code: readonly FunctionSummary[], evaluator: Evaluator): string[] {
    if (code.some((each) => modulesGivenAwayBy(each, evaluator).some(({ files }) => files.length > 0))) {
      return [...this.files];
    }
    const names = new Set<string>();
    // What a file outside the library hands on is not in the index.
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
      ...values.flatMap((value) => this.filesImportedBy(value)),
      // A module that is one value can be used without a name.
      ...file.imports.flatMap((each) => this.filesImportedBy(each)).filter((path) => this.isOneValue(path)),
    ]);
    return [...paths].filter((path) => this.files.has(path));
  }

  private readonly filesOffering = cached((start: string): readonly string[] => {
    const aliasesOf = (name: string): [FileSummary, Expression][] => this.aliases.get(name) ?? [];
    const names = closure(start, (name) => aliasesOf(name).flatMap(([, value]) => namesImportedBy(value)));
    const paths = names.flatMap((name) => [
      ...(this.declaring.get(name) ?? []),
      // Liveness follows a name through the files that change it.
      ...aliasesOf(name).flatMap(([{ path }, value]) => (value.kind === "member" && value.name !== name ? path : [])),
      ...aliasesOf(name).flatMap(([, value]) => this.filesImportedBy(value)),
    ]);
    return [...new Set(paths)];
  });

  private filesImportedBy(value: Expression): readonly string[] {
    const imported = importOf(value);
    return imported ? this.frontEnd.resolver.resolve(imported).files : [];
  }

  private isOneValue(path: string): boolean {
    return this.workspace.summary(path)?.exports.bindings.has(WHOLE_MODULE) === true;
  }

  private newEvaluator(): Evaluator {
    return new SummaryEvaluator(this.frontEnd, this.workspace, []);
  }
}

function inOrder(facts: SourceFacts): SourceFacts {
  const sorted = <Fact extends { readonly location: Location }>(all: readonly Fact[]): Fact[] =>
    all.toSorted((a, b) => compareLocations(a.location, b.location));
  return { ...facts, constructions: sorted(facts.constructions), creatingApplies: sorted(facts.creatingApplies) };
}

/** The import, if a value is a module or a name taken from one. */
function importOf(value: Expression): Import | undefined {
  const whole = value.kind === "member" ? value.object : value;
  return whole.kind === "import" ? whole : undefined;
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
