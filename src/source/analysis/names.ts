import { cached, onlyOf } from "../../model/collections";
import type { Evaluator, Resolver, Workspace } from "../language";
import {
  type Binding,
  type Expression,
  firstToSearch,
  type Name,
  NOTHING,
  type Scope,
  trimmed,
  variableOf,
  WHOLE_MODULE,
} from "../summary";
import type { Module } from "../values";
import { type External, externalAt, step, type Value } from "../values";
import { wildcardsOffering } from "./barrels";

type Found = readonly Value[] | undefined;

/** Finds what a name is bound to, through scopes, wildcard imports and modules. */
export class Names {
  private readonly throughWildcards = cached<Scope, Map<string, Found>>(() => new Map());
  private readonly undeclared = cached<Scope, Map<string, readonly Value[]>>(() => new Map());
  /** How many lookups through wildcards are in progress. Until one finishes, its cached answer is `undefined`. */
  private unfinished = 0;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly resolver: Resolver,
    private readonly workspace: Workspace,
  ) {}

  /** A name that nothing declares may come from any external wildcard import, or be the language's own. */
  lookUp({ name, binding, scope: innermost }: Name): readonly Value[] {
    const declared = binding ? this.evaluator.valuesOf(binding) : NOTHING;
    if (declared.length > 0) return declared;
    const start = firstToSearch(name, innermost);
    const answers = start.wildcards.length > 0 ? this.undeclared(start) : undefined;
    const known = answers?.get(name);
    if (known) return known;

    let guesses: readonly Value[] = [];
    for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
      const found = this.inScope(scope, name);
      if (found?.some(isSure)) return found;
      if (found) guesses = guesses.concat(found);
    }
    const chosen = this.evaluator.language.chooseGuess?.(name, guesses as External[]);
    const values: Value[] = chosen ? [chosen] : [...guesses, externalAt("", [name])];
    if (this.unfinished === 0) answers?.set(name, values);
    return values;
  }

  /** What importing a module gives. */
  imported(module: Module): readonly Value[] {
    const only = onlyOf(module.files);
    const whole = only && this.workspace.summary(only)?.exports.bindings.get(WHOLE_MODULE);
    return [{ kind: "module", module }, ...(whole ? this.evaluator.valuesOf(whole) : [])];
  }

  inModule(module: Module, name: string): Found {
    const found = this.declaredIn(module, name);
    if (found) return found.some(isGuess) ? found.map(unguessed) : found;
    return module.external === undefined ? undefined : [externalAt(module.external, [name])];
  }

  /** The variables that a name stands for. A class or a function that a resolver's index holds has none. */
  bindingsOf({ name, binding, scope: innermost }: Name): readonly Binding[] {
    if (binding) return [binding];
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      const declared = scope.bindings.get(name);
      if (declared) return [declared];
      const isOffered = scope.wildcards.length > 0 && this.inScope(scope, name)?.some(isSure);
      if (isOffered) return this.bindingsInScope(scope, name, new Set());
    }
    return [];
  }

  bindingsIn(module: Module, name: string, seen = new Set<Scope>()): readonly Binding[] {
    const other = module.find?.(name);
    if (other && "files" in other) return [];
    if (other) {
      return other.flatMap((each) => {
        const binding = each.kind === "name" && variableOf(each);
        return binding ? [binding] : [];
      });
    }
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
    const exported = module.files.length === 0 ? NOTHING : this.exportedBy(module.files, name);
    // `from . import x` in a package's own file is circular, and means the submodule.
    if (exported.some((value) => isSure(value) && value.kind !== "unknown")) return exported.filter(isSure);
    const other = module.find?.(name);
    if (other) return "files" in other ? [{ kind: "module", module: other }] : this.evaluator.union(other);
    return exported.length > 0 ? exported : undefined;
  }

  private exportedBy(files: readonly string[], name: string): readonly Value[] {
    return files.flatMap((path) => {
      const exports = this.workspace.summary(path)?.exports;
      return (exports && this.inScope(exports, name)) ?? NOTHING;
    });
  }

  private inScope(scope: Scope, name: string): Found {
    const binding = scope.bindings.get(name);
    if (binding) return this.evaluator.valuesOf(binding);
    return scope.wildcards.length === 0 ? undefined : this.inWildcards(scope, name);
  }

  private inWildcards(scope: Scope, name: string): Found {
    const answers = this.throughWildcards(scope);
    const known = answers.get(name);
    if (known || answers.has(name)) return known;
    // Modules may re-export each other in a cycle.
    answers.set(name, undefined);
    this.unfinished++;
    const found = this.evaluator.nested(() => {
      const sources = this.wildcardsOffering(scope, name).flatMap((wildcard) => this.evaluator.evaluate(wildcard));
      return sources.flatMap((source) => this.throughWildcard(source, name) ?? NOTHING);
    });
    this.unfinished--;
    const best = found.some(isSure) && !found.every(isSure) ? found.filter(isSure) : found;
    const answer = best.length > 0 ? trimmed(best) : undefined;
    if (answer) answers.set(name, answer);
    return answer;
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
        return step(externalAt(source.module, source.path, true), name);
      case "record": {
        const field = source.fields.findLast(({ key }) => key === name);
        return field && this.evaluator.evaluate(field.value);
      }
      case "module": {
        const { external } = source.module;
        const found = this.declaredIn(source.module, name);
        if (found || external === undefined) return found;
        return [externalAt(external, [name], true)];
      }
      default:
        return undefined;
    }
  }
}

/** A guess that the front end has chosen counts as sure. */
function isSure(value: Value): boolean {
  return value.kind !== "external" || value.guessed !== true;
}

function isGuess(value: Value): value is External {
  return value.kind === "external" && value.guessed !== false;
}

function unguessed(value: Value): Value {
  return isGuess(value) ? externalAt(value.module, value.path) : value;
}
