import type { SourceLanguageId } from "../knowledge/extensions";
import {
  type Binding,
  bindingIn,
  type Call,
  type ClassSummary,
  declarationOf,
  type Expression,
  type Field,
  type FileSummary,
  firstToSearch,
  type FunctionSummary,
  type Guard,
  type Import,
  lastName,
  type Member,
  mergesOptions,
  type Name,
  newBinding,
  newScope,
  NOTHING,
  OPAQUE,
  type Parameter,
  reference,
  type Scope,
  trimmed,
  variableOf,
} from "./summary";
import type { Span, SyntaxNode } from "./syntax";

export interface CallParts {
  readonly args: readonly Expression[];
  readonly named?: readonly Field[];
  readonly spread?: boolean;
  readonly isNew?: boolean;
}

/**
 * A front end's entry points for walking any node. Grammars are recursive, so its modules call these through the
 * builder.
 */
export interface Walker {
  expression(node: SyntaxNode | undefined, builder: SummaryBuilder, name?: string, expected?: Expression): Expression;
  statement(node: SyntaxNode, builder: SummaryBuilder): Expression;
}

/** Builds a file's summary for a front end. It tracks the scope, function and class being walked. */
export class SummaryBuilder {
  readonly file: FileSummary;
  scope: Scope = newScope();
  /** The outermost scope of the function being walked. */
  functionScope: Scope = this.scope;
  function: FunctionSummary;
  class?: ClassSummary;
  private readonly calleeNames = new Set<string>();
  private statementStart = 0;
  private guard?: Guard;
  /** A condition under which the function has already returned. It guards the rest of the function. */
  private exit?: Guard;
  private readonly assignments: { name: string; scope: Scope; value: Expression; guard?: Guard }[] = [];

  /** With `exportsAll`, every top-level name can be imported. Otherwise the front end fills `file.exports`. */
  constructor(
    path: string,
    language: SourceLanguageId,
    text: string,
    exportsAll: boolean,
    protected readonly walker: Walker,
  ) {
    const exports = exportsAll ? this.scope : newScope();
    const lists = {
      imports: [],
      functions: [],
      classes: [],
      writes: [],
      fieldAssignments: [],
      blindSpots: [],
      calleeNames: [],
    };
    this.file = { path, language, text, scope: this.scope, exports, ...lists, top: undefined as never };
    this.function = this.newFunction({ start: 0, end: text.length }, undefined, undefined);
    Object.assign(this.file, { top: this.function });
  }

  /** `name` is what a function or class is called if it has no name of its own. */
  expression(node: SyntaxNode | undefined, name?: string): Expression {
    return this.walker.expression(node, this, name);
  }

  expressions(nodes: readonly (SyntaxNode | undefined)[]): Expression[] {
    return nodes.map((node) => this.walker.expression(node, this));
  }

  /** Walks a node's named children, whatever they are, and gives their values. */
  partsOf({ namedChildren }: SyntaxNode): Expression[] {
    return namedChildren.map((child) => this.walker.statement(child, this));
  }

  /** Walks any node, and returns its value if it is an expression. */
  statement(node: SyntaxNode | undefined): Expression {
    return node ? this.walker.statement(node, this) : OPAQUE;
  }

  statements(parent: SyntaxNode | undefined): void {
    for (const child of parent?.namedChildren ?? []) this.walker.statement(child, this);
  }

  /** Walks the children that are syntax errors. */
  strays(parent: SyntaxNode): void {
    if (!parent.has("ERROR")) return;
    for (const child of parent.children) if (child.type === "ERROR") this.statement(child);
  }

  name(name: string, start: number, scope = this.scope): Name {
    const expression = reference(name, scope, start);
    this.function.mentions.push(expression);
    return expression;
  }

  member(object: Expression, name: string, start: number): Member {
    if (object.kind === "name") object.isPrefix = true;
    const expression: Member = { kind: "member", object, name, start };
    this.function.mentions.push(expression);
    return expression;
  }

  /** `index` is the key's syntax, which may be a number. */
  element(of: Expression, key?: Expression, index?: SyntaxNode): Expression {
    if (of.kind === "name") of.isPrefix = true;
    const position = index && /^[[(]?(\d+)[\])]?$/.exec(index.text)?.[1];
    return position === undefined
      ? { kind: "element", of, key }
      : { kind: "element", of, key, position: Number(position) };
  }

  /** `loads` is false for an import that only brings types, or only makes names visible. */
  import(specifier: string, loads = true): Import {
    const expression: Import = { kind: "import", specifier, file: this.file };
    if (loads) this.file.imports.push(expression);
    return expression;
  }

  /** A name taken from a module. Unlike `member`, it does not count as a use of that name. */
  imported(module: Expression, name: string): Member {
    return { kind: "member", object: module, name, start: 0 };
  }

  /** `this`, `self` or `super` in the class being walked. */
  self(kind: "self" | "super" = "self"): Expression {
    return this.class ? { kind, class: this.class } : OPAQUE;
  }

  call({ start, end }: Span, callee: Expression, parts: CallParts): Call {
    const { spread = false, isNew = false } = parts;
    const args = trimmed(parts.args);
    const named = trimmed(parts.named ?? NOTHING);
    const { function: owner, statementStart: statement } = this;
    const guard = this.guard ?? this.exit;
    const call: Call = { kind: "call", start, end, callee, args, named, spread, isNew, owner, statement, guard };
    // `Object.assign(args, …)` and similar calls write to their first argument.
    if (args[0]?.kind === "name" && !mergesOptions(callee)) args[0].isPrefix = true;
    owner.calls.push(call);
    this.calleeNames.add(lastName(callee) ?? "");
    return call;
  }

  /** Records that the code waits here for `on`, an expression that has already been walked. Returns `on`. */
  wait({ start, end }: Span, on: Expression, blocks = false): Expression {
    const { function: owner, statementStart: statement } = this;
    const guard = this.guard ?? this.exit;
    (owner.waits ??= []).push({ start, end, on, blocks, statement, guard, callsBefore: owner.calls.length });
    return on;
  }

  declare(name: string, value?: Expression, type?: Expression, scope: Scope = this.scope): Binding {
    return define(this.underGuard(bindingIn(scope.bindings, name)), value, type);
  }

  declareMember(name: string, value?: Expression, type?: Expression): void {
    if (this.class) define(bindingIn(this.class.members, name), value, type);
  }

  /** Assigns to a name that is declared elsewhere, perhaps further down. A name declared nowhere may be a field. */
  assign(name: string, value: Expression): void {
    this.assignments.push({ name, scope: this.scope, value, guard: this.guard });
  }

  /** Records the guard, if any, under which a binding is being given a value. */
  protected underGuard(binding: Binding, guard = this.guard): Binding {
    if (guard) binding.guard = guard;
    return binding;
  }

  /** Assigns to a field or an item. The value is kept only if it may be code. */
  write(place: Expression, value: Expression): void {
    const variable = place.kind === "member" ? place.object : place.kind === "element" ? place.of : undefined;
    if (variable?.kind === "name") {
      this.file.fieldAssignments.push({
        variable,
        key: lastName(place),
        statement: this.statementStart,
        guard: this.guard,
      });
    }
    if (value.kind !== "literal" && value.kind !== "text" && value.kind !== "opaque")
      this.file.writes.push({ place, value, owner: this.function, guard: this.guard ?? this.exit });
  }

  /** Adds a parameter to the function being walked. The caller declares its name. */
  parameter(name?: string, index = this.function.parameters.filter((other) => other.index >= 0).length): Parameter {
    const parameter: Parameter = {
      kind: "parameter",
      owner: this.function,
      index,
      name,
      primitive: undefined,
      hasDefault: false,
      isRest: false,
    };
    this.function.parameters.push(parameter);
    return parameter;
  }

  returns(value?: Expression): void {
    this.underGuard(this.function.results, this.guard ?? this.exit);
    if (value) addValue(this.function.results, value);
    if (this.guard?.kind === "condition") this.exit = { kind: "condition", on: this.guard.on, outer: this.exit };
  }

  inStatement<T>({ start }: Span, walk: () => T): T {
    const outer = this.statementStart;
    this.statementStart = start;
    const result = walk();
    this.statementStart = outer;
    return result;
  }

  inScope<T>(walk: () => T, scope: Scope = newScope(this.scope)): T {
    const outer = this.scope;
    this.scope = scope;
    const result = walk();
    this.scope = outer;
    return result;
  }

  guarded<T>(kind: Guard["kind"], on: Expression, walk: () => T, statement?: SyntaxNode): T {
    const outer = this.guard;
    this.guard = { kind, on, outer: outer ?? this.exit, branches: statement && branchesOf(statement) };
    const result = walk();
    this.guard = outer;
    return result;
  }

  /** Walks an `if`, a `switch` or a loop: any initialiser, the condition, and then the rest under that condition. */
  branching(kind: Guard["kind"], node: SyntaxNode, condition: SyntaxNode | undefined): void {
    const isInitialiser = ({ role }: SyntaxNode): boolean => role === "initializer" || role === "init";
    for (const child of node.children) if (isInitialiser(child)) this.statement(child);
    const walkRest = (): void => {
      for (const child of node.namedChildren) if (child !== condition && !isInitialiser(child)) this.statement(child);
    };
    this.guarded(kind, this.expression(condition), walkRest, node);
  }

  /** Walks a `try`, whose outcome is a condition that no expression shows. */
  attempting(node: SyntaxNode): void {
    this.guarded("condition", OPAQUE, () => this.statements(node));
  }

  /** `condition ? consequence : alternative`. */
  ternary(node: SyntaxNode, expected?: Expression): Expression {
    const walk = (role: string): Expression => this.walker.expression(node.field(role), this, undefined, expected);
    const on = this.expression(node.field("condition"));
    return this.guarded("condition", on, () => ({
      kind: "either",
      options: [walk("consequence"), walk("alternative")],
      on,
    }));
  }

  inFunction(span: Span, name: string | undefined, walk: (summary: FunctionSummary) => void): FunctionSummary {
    const { function: parent, functionScope, guard, exit } = this;
    const summary = (this.function = this.newFunction(span, name, parent));
    this.guard = this.exit = undefined;
    this.inScope(() => {
      this.functionScope = this.scope;
      walk(summary);
    });
    this.functionScope = functionScope;
    this.function = parent;
    this.guard = guard;
    this.exit = exit;
    return summary;
  }

  inClass({ start, end }: Span, name: string | undefined, walk: (summary: ClassSummary) => void): ClassSummary {
    const { class: outer, file } = this;
    const members = new Map<string, Binding>();
    const summary: ClassSummary = { kind: "class", file, name, start, end, bases: [], members, constructors: [] };
    file.classes.push((this.class = summary));
    walk(summary);
    this.class = outer;
    return summary;
  }

  finish(): FileSummary {
    for (const { name, scope, value, guard } of this.assignments) {
      const binding = declarationOf(name, scope) ?? fieldOf(name, scope);
      if (binding) this.underGuard(binding, guard).values.push(value);
      else this.write(reference(name, scope), value);
    }
    for (const summary of this.file.functions) {
      const { parameters, calls, mentions } = summary;
      const lists: Record<"parameters" | "calls" | "mentions", readonly unknown[]> = summary;
      lists.parameters = trimmed(parameters);
      lists.calls = trimmed(calls);
      lists.mentions = trimmed(mentions);
      mentions.forEach(settle);
    }
    this.file.calleeNames = [...this.calleeNames];
    return this.file;
  }

  private newFunction({ start, end }: Span, name: string | undefined, parent?: FunctionSummary): FunctionSummary {
    const { file, class: owner } = this;
    const summary: FunctionSummary = {
      kind: "function",
      file,
      name,
      start,
      end,
      parent,
      owner,
      parameters: [],
      calls: [],
      mentions: [],
      results: newBinding(),
      waits: undefined,
      runsUnnamed: false,
      hasNoSelf: false,
      isGetter: false,
      isAbstract: false,
      runsOnce: false,
      arity: undefined,
    };
    file.functions.push(summary);
    return summary;
  }
}

/** All our grammars give the parts of an `if` the same names. */
function branchesOf(statement: SyntaxNode): Span[] | undefined {
  if (statement.type !== "if_statement") return undefined;
  const alternatives = statement.fields("alternative");
  const hasElse = alternatives.some(({ type }) => type !== "elif_clause");
  const skip = hasElse ? [] : [{ start: statement.end, end: statement.end }];
  return [...statement.fields("consequence"), ...alternatives, ...skip].map(({ start, end }) => ({ start, end }));
}

/**
 * Links a name to its declaration, so that inner scopes can be garbage-collected. Marks the declaration as `touched` if
 * the code accesses a member or an item of it.
 */
function settle(mention: Name | Member): void {
  if (mention.kind !== "name") return;
  const { name } = mention;
  const scope = firstToSearch(name, mention.scope);
  mention.binding = scope.bindings.get(name);
  mention.scope = scope.parent && scope.wildcards.length === 0 ? firstToSearch(name, scope.parent) : scope;
  const binding = mention.isPrefix && variableOf(mention);
  if (!binding || binding.touched) return;
  binding.touched = true;
  for (const value of binding.values) if (value.kind === "record") value.touched = true;
}

function define(binding: Binding, value?: Expression, type?: Expression): Binding {
  if (value) addValue(binding, value);
  if (type) binding.type = type;
  return binding;
}

/** Most bindings have one value, and the array `[value]` takes a sixth of the memory of one grown by `push`. */
export function addValue(binding: Binding, value: Expression): void {
  if (binding.values.length > 0) binding.values.push(value);
  else (binding as { values: Expression[] }).values = [value];
}

/** The field that a bare name stands for, where `this` is implicit. */
function fieldOf(name: string, from: Scope): Binding | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    for (const wildcard of scope.wildcards) {
      const field = wildcard.kind === "self" && wildcard.class.members.get(name);
      if (field) return field;
    }
  }
  return undefined;
}
