import { cached, flatMap } from "../../model/collections";
import type { Evaluator, Resolver, Workspace } from "../language";
import { type Binding, declarationOf, type Expression, type Name, type Scope, WHOLE_MODULE } from "../summary";
import type { Module } from "../values";
import { type External, step, type Value } from "../values";
import { wildcardsOffering } from "./barrels";

type Found = readonly Value[] | undefined;

/** Finds what a name is bound to, through scopes, wildcard imports and modules. */
export class Names {
  private readonly throughWildcards = cached<Scope, Map<string, Found>>(() => new Map());
  private readonly undeclared = cached<Scope, Map<string, readonly Value[]>>(() => new Map());
  /** How many look-ups through wildcards are under way. Each finds nothing for the time being. */
  private unfinished = 0;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly resolver: Resolver,
    private readonly workspace: Workspace,
  ) {}

  /** A name that nothing declares may come from any external wildcard import, or be the language's own. */
  lookUp({ name, scope: innermost }: Name): readonly Value[] {
    let start = innermost;
    while (start.parent && start.wildcards.length === 0 && !start.bindings.has(name)) start = start.parent;
    const known = start.wildcards.length > 0 && this.undeclared(start).get(name);
    if (known) return known;

    const guesses: Value[] = [];
    for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
      const found = this.inScope(scope, name);
      if (found?.some(isSure)) return found;
      if (found) guesses.push(...found);
    }
    const chosen = this.evaluator.language.chooseGuess?.(name, guesses as External[]);
    const values: Value[] = chosen ? [chosen] : [...guesses, { kind: "external", module: "", path: [name] }];
    if (start.wildcards.length > 0 && this.unfinished === 0) this.undeclared(start).set(name, values);
    return values;
  }

  /** What importing a module gives. */
  imported(module: Module): readonly Value[] {
    const [only, ...others] = module.files;
    const whole = only && others.length === 0 && this.workspace.summary(only)?.exports.bindings.get(WHOLE_MODULE);
    return [{ kind: "module", module }, ...(whole ? this.evaluator.valuesOf(whole) : [])];
  }

  inModule(module: Module, name: string): Found {
    const found = this.declaredIn(module, name);
    if (found) return found.map((value) => (value.kind === "external" ? { ...value, guessed: false } : value));
    return module.external === undefined ? undefined : [{ kind: "external", module: module.external, path: [name] }];
  }

  /** The variables that a name stands for. A class or a function that a resolver's index holds has none. */
  bindingsOf({ name, scope: innermost }: Name): readonly Binding[] {
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      const found = this.bindingsInScope(scope, name, new Set());
      if (found.length > 0 || (scope.wildcards.length > 0 && this.inScope(scope, name)?.some(isSure))) return found;
    }
    return [];
  }

  bindingsIn(module: Module, name: string, seen = new Set<Scope>()): readonly Binding[] {
    const other = module.find?.(name);
    if (other)
      return "files" in other
        ? []
        : other.flatMap((each) => (each.kind === "name" && declarationOf(each.name, each.scope)) || []);
    return module.files.flatMap((path) => {
      const exports = this.workspace.summary(path)?.exports;
      return exports ? this.bindingsInScope(exports, name, seen) : [];
    });
  }

  private bindingsInScope(scope: Scope, name: string, seen: Set<Scope>): readonly Binding[] {
    const binding = scope.bindings.get(name);
    if (binding) return [binding];
    if (scope.wildcards.length === 0 || seen.has(scope) || !this.inScope(scope, name)?.some(isSure)) return [];
    seen.add(scope);
    return this.evaluator.union(this.wildcardsOffering(scope, name)).flatMap((source) => {
      if (source.kind === "module") return this.bindingsIn(source.module, name, seen);
      return source.kind === "class" || source.kind === "object" ? this.evaluator.classes.bindings(source, name) : [];
    });
  }

  private declaredIn(module: Module, name: string): Found {
    const exported = flatMap(module.files, (path) => {
      const exports = this.workspace.summary(path)?.exports;
      return (exports && this.inScope(exports, name)) ?? [];
    });
    // `from . import x` in a package's own file is circular, and means the submodule.
    if (exported.some((value) => isSure(value) && value.kind !== "unknown")) return exported.filter(isSure);
    const other = module.find?.(name);
    if (other) return "files" in other ? [{ kind: "module", module: other }] : this.evaluator.union(other);
    return exported.length > 0 ? exported : undefined;
  }

  private inScope(scope: Scope, name: string): Found {
    const binding = scope.bindings.get(name);
    if (binding) return this.evaluator.valuesOf(binding);
    if (scope.wildcards.length === 0) return undefined;

    const answers = this.throughWildcards(scope);
    const known = answers.get(name);
    if (known || answers.has(name)) return known;
    // Modules may re-export each other in a circle.
    answers.set(name, undefined);
    this.unfinished++;
    const found = this.evaluator.nested(() => {
      const sources = flatMap(this.wildcardsOffering(scope, name), (wildcard) => this.evaluator.evaluate(wildcard));
      return flatMap(sources, (source) => this.throughWildcard(source, name) ?? []);
    });
    this.unfinished--;
    const best = found.some(isSure) ? found.filter(isSure) : found;
    answers.set(name, best.length > 0 ? best : undefined);
    return answers.get(name);
  }

  private wildcardsOffering(scope: Scope, name: string): readonly Expression[] {
    return wildcardsOffering(scope, name, this.resolver, this.workspace);
  }

  private throughWildcard(source: Value, name: string): Found {
    switch (source.kind) {
      case "class":
      case "object":
        return this.evaluator.classes.member(source, name);
      case "external":
        return step({ ...source, guessed: true }, name);
      case "record": {
        const field = source.fields.findLast(({ key }) => key === name);
        return field && this.evaluator.evaluate(field.value);
      }
      case "module": {
        const { external } = source.module;
        const found = this.declaredIn(source.module, name);
        if (found || external === undefined) return found;
        return [{ kind: "external", module: external, path: [name], guessed: true }];
      }
      default:
        return undefined;
    }
  }
}

/** A guess that the front end has chosen is as sure as it gets. */
function isSure(value: Value): boolean {
  return value.kind !== "external" || value.guessed !== true;
}
