import type { SourceLanguageId } from "../knowledge/extensions";
import { cached, cachedWeakly } from "../model/collections";
import type { Span } from "./syntax";

/**
 * The language-neutral summary that every front end produces. It records what each name can refer to and what each
 * function can call. It ignores the order of statements, so a variable stands for every value that is ever assigned to
 * it.
 */
export interface FileSummary {
  readonly path: string;
  readonly language: SourceLanguageId;
  readonly text: string;
  /** The code outside any function. */
  readonly top: FunctionSummary;
  readonly scope: Scope;
  /** What other files can name. */
  readonly exports: Scope;
  /** The imports that load code when the program runs. */
  readonly imports: Import[];
  readonly functions: FunctionSummary[];
  readonly classes: ClassSummary[];
  /**
   * The distinct last names of all callees (`c` in `a.b.c()`). A search for certain calls uses them to skip most files.
   */
  calleeNames: readonly string[];
  /** Assignments to fields, to items, and to variables of other files. */
  readonly writes: Write[];
  /** Every assignment to a field or an item of a variable, whatever the value. */
  readonly fieldAssignments: FieldAssignment[];
  /** Code that the front end knows it cannot follow. Each reason completes "The file …". */
  readonly blindSpots: (Span & { readonly reason: string })[];
  /** The names that its functions and classes take from a string or a number, such as a method's key. */
  literalNames?: Set<string>;
}

export interface Write {
  readonly place: Expression;
  readonly value: Expression;
  /** Whether the items of `value` are added to the collection at `place`, instead of replacing it. */
  readonly adds?: boolean;
  /** The function that contains the write, and the condition around the write. */
  readonly owner?: FunctionSummary;
  readonly guard?: Guard;
}

/** `variable.key = …`. An item under a computed key has no `key`. */
export interface FieldAssignment {
  readonly variable: Name;
  readonly key?: string;
  /** Where the statement starts. */
  readonly statement: number;
  readonly guard?: Guard;
}

export interface Scope {
  readonly parent?: Scope;
  readonly bindings: Map<string, Binding>;
  /** Expressions whose members can be named without a prefix: `import *`, `using`, the same package, implicit `this`. */
  readonly wildcards: Expression[];
}

export interface Binding {
  readonly values: Expression[];
  /** The declared type. */
  type?: Expression;
  /**
   * Whether the code ever accesses a member or an item of it, as in `args.region = …`. If so, its literal may not show
   * all its keys.
   */
  touched?: boolean;
  /** The last loop or condition under which it is given a value. */
  guard?: Guard;
}

export interface FunctionSummary extends Span {
  readonly kind: "function";
  readonly file: FileSummary;
  readonly name?: string;
  /** The function, and the class, that it is written in. */
  readonly parent?: FunctionSummary;
  readonly owner?: ClassSummary;
  readonly parameters: Parameter[];
  /** The calls that its own body makes, not those of functions nested in it. */
  readonly calls: Call[];
  /** Every name and member that its own body mentions. */
  readonly mentions: (Name | Member)[];
  readonly results: Binding;
  /** Where its own body waits, other than by a call. */
  waits?: Wait[];
  /** Whether it may run though no code names it: an initialiser, a decorated function, a method of an interface. */
  runsUnnamed?: boolean;
  /** Whether it has no access to the object of the class that it is written in, as a static method has none. */
  hasNoSelf?: boolean;
  /** Whether reading the member runs it. */
  isGetter?: boolean;
  /** Whether it only declares what implementations must have, or only fails. */
  isAbstract?: boolean;
  /** Whether it caches its result, so that only its first use does any work. */
  runsOnce?: boolean;
  /** The fewest and the most arguments, in a language with overloads. */
  arity?: readonly [number, number];
}

export interface ClassSummary extends Span {
  readonly kind: "class";
  readonly file: FileSummary;
  readonly name?: string;
  readonly bases: Expression[];
  /** Methods and fields, static or not. */
  readonly members: Map<string, Binding>;
  /** What runs when it is instantiated: constructors and field initialisers. */
  readonly constructors: FunctionSummary[];
  /** Types that it implements without inheriting from them. */
  interfaces?: readonly Expression[];
  /** The methods that make any class an implementation of it, as with a Go interface or a Python protocol. */
  requires?: readonly string[];
  /** Whether it is a named function type or collection type, so that calling it only converts its argument. */
  converts?: boolean;
  /** Whether it only holds a method for a type that is declared elsewhere. */
  isPart?: boolean;
  runsUnnamed?: boolean;
}

export interface Name {
  readonly kind: "name";
  readonly name: string;
  /** Its declaration, set once the file is summarised. It stays `undefined` if a wildcard could offer a nearer one. */
  binding: Binding | undefined;
  /** The scope to search if `binding` is `undefined`. */
  scope: Scope;
  readonly start: number;
  /** Whether the code may access a member or an item of it here. */
  isPrefix: boolean;
}

export interface Member {
  readonly kind: "member";
  readonly object: Expression;
  readonly name: string;
  /** Where the member's name starts. */
  readonly start: number;
}

export interface Import {
  readonly kind: "import";
  /** Only the language's own resolver reads this. */
  readonly specifier: string;
  readonly file: FileSummary;
}

export interface Parameter {
  readonly kind: "parameter";
  readonly owner: FunctionSummary;
  /** Its index among the arguments. -1 is the receiver of an extension method. */
  readonly index: number;
  readonly name?: string;
  /** In a language with overloads: whether it is declared to be a string, or a number or boolean. */
  primitive?: "text" | "constant";
  /** Whether it has a default value, which is how a callback captures a loop's variable in some languages. */
  hasDefault?: boolean;
  /** Whether it is a rest parameter, which collects all remaining arguments. */
  isRest?: boolean;
}

/** A call or an instantiation. Its span is the callee's. */
export interface Call extends Span {
  readonly kind: "call";
  readonly callee: Expression;
  readonly args: readonly Expression[];
  readonly named: readonly Field[];
  /** Whether `...args` or `**kwargs` may bring more arguments. */
  readonly spread: boolean;
  readonly isNew: boolean;
  readonly owner: FunctionSummary;
  /** Where the statement around it starts. */
  readonly statement: number;
  readonly guard?: Guard;
  /** The class's name, where the source leaves it out, as in C#'s `new(…)`. */
  label?: string;
}

/** An `await`, or a receive from a channel. */
export interface Wait extends Span, Pick<Call, "statement" | "guard"> {
  readonly on: Expression;
  /** How many of its function's calls come before it. */
  readonly callsBefore: number;
  /** Whether it also blocks the function's caller, which an `await` does not. */
  readonly blocks: boolean;
}

/** A loop or a condition around a call, within its function. */
export interface Guard {
  readonly kind: "loop" | "condition";
  readonly on: Expression;
  readonly outer?: Guard;
  /** For an `if` statement: its branches. Where it has no `else`, the last is empty. */
  readonly branches?: readonly Span[];
}

/** A key and its value. Its span is the key's. */
export interface Field extends Span {
  readonly key: string;
  readonly value: Expression;
}

/** An object literal, dict, struct literal, initialiser or builder chain. */
export interface RecordLiteral {
  readonly kind: "record";
  readonly fields: readonly Field[];
  /** The objects that are spread into it. A computed key counts as an unknown spread. */
  readonly spreads: readonly Expression[];
  /** Whether any variable that holds this object is `touched`. The mark stays with the object wherever it is passed. */
  touched?: boolean;
  /** The type of a struct, whose methods it has. */
  readonly type?: Expression;
}

export interface Literal {
  readonly kind: "literal";
  /** Every number and boolean is recorded as `true`, since only its presence matters. */
  readonly value: string | true | null;
}

/** A string that is built by turning each part into text: a template, a concatenation or a format call. */
export interface Text extends Span {
  readonly kind: "text";
  readonly parts: readonly Expression[];
}

export interface List {
  readonly kind: "list";
  readonly items: readonly Expression[];
  readonly type?: Expression;
}

/** An item of a collection: an index, a loop variable or a destructured position. */
export interface Item {
  readonly kind: "element";
  readonly of: Expression;
  readonly key?: Expression;
  /** Its index, if the source gives a number. */
  readonly position?: number;
  /** Whether the loop iterates over a map's keys, not its values. */
  readonly takesKeys?: boolean;
}

export type Expression =
  | Name
  | Member
  | Import
  | Parameter
  | Call
  | FunctionSummary
  | ClassSummary
  | RecordLiteral
  | List
  | Literal
  | Text
  | Item
  /** One of several: `c ? a : b`, `a ?? b`. `on` is that `c`. `isAnd` marks `c && a`, where `c` is the result only if it is falsy. */
  | {
      readonly kind: "either";
      readonly options: readonly Expression[];
      readonly on?: Expression;
      readonly isAnd?: boolean;
    }
  /** `this` or `self`, and `super`. */
  | { readonly kind: "self" | "super"; readonly class: ClassSummary }
  /** Some value of a type. */
  | { readonly kind: "instance"; readonly type: Expression }
  /** Any other computation over its parts. */
  | { readonly kind: "opaque"; readonly parts: readonly Expression[] };

/** The export that stands for the module itself, as `module.exports = …` makes. */
export const WHOLE_MODULE = "=";

/**
 * The key recorded for a computed key, so that its value is still followed, as in a table of functions keyed by an
 * enum.
 */
export const COMPUTED_KEY = "[]";

/** Sending to a channel counts as mentioning this member of it. */
export const CHANNEL_SEND = "<-";

export const OPAQUE: Expression = { kind: "opaque", parts: [] };
export const NULL: Literal = { kind: "literal", value: null };
export const CONSTANT: Literal = { kind: "literal", value: true };

export const NOTHING: readonly never[] = [];

/** An array that has grown keeps room for 16 more items, which would be a third of a summary's memory. */
export function trimmed<T>(items: readonly T[]): readonly T[] {
  return items.length === 0 ? NOTHING : items.slice();
}

export function textOf({ start, end }: Span, parts: readonly Expression[]): Text {
  return { kind: "text", start, end, parts: trimmed(parts) };
}

/** A name that does not count as a use of what it names. */
export function reference(name: string, scope: Scope, start = 0): Name {
  return { kind: "name", name, binding: undefined, scope, start, isPrefix: false };
}

export function memberNamed(name: string): Member {
  return { kind: "member", object: OPAQUE, name, start: 0 };
}

export function newScope(parent?: Scope): Scope {
  return { parent, bindings: new Map(), wildcards: [] };
}

export function newBinding(): Binding {
  return { values: [] };
}

/** The binding of a name in one table, created if it is missing. */
export function bindingIn(table: Map<string, Binding>, name: string): Binding {
  let binding = table.get(name);
  if (!binding) table.set(name, (binding = newBinding()));
  return binding;
}

/** The nearest scope that could have a name, or else the outermost. */
export function firstToSearch(name: string, from: Scope): Scope {
  let scope = from;
  while (scope.parent && scope.wildcards.length === 0 && !scope.bindings.has(name)) scope = scope.parent;
  return scope;
}

/** The nearest declaration of a name in the file, leaving wildcards aside. */
export function declarationOf(name: string, from: Scope): Binding | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const binding = scope.bindings.get(name);
    if (binding) return binding;
  }
  return undefined;
}

/** The declaration that a use of a name refers to, leaving wildcards aside. */
export function variableOf({ name, binding, scope }: Name): Binding | undefined {
  return binding ?? declarationOf(name, scope);
}

/** Whether a name's declaration is in its file's outermost scope. */
export function isTopLevel(name: Name): boolean {
  let top = name.scope;
  while (top.parent) top = top.parent;
  const binding = top.bindings.get(name.name);
  return binding !== undefined && binding === variableOf(name);
}

/** The last word of a name or a member: `c` in `a.b.c`. */
export function lastName(expression: Expression | undefined): string | undefined {
  return expression?.kind === "name" || expression?.kind === "member" ? expression.name : undefined;
}

export function calleeName({ callee }: Call): string | undefined {
  return lastName(callee);
}

const argumentsFrom = cachedWeakly((call: Call) =>
  cached((index: number): List => ({ kind: "list", items: call.args.slice(index) })),
);

/** The SDKs' helpers that merge options make a new object, and leave their arguments as they are. */
export function mergesOptions(callee: Expression): boolean {
  const name = lastName(callee);
  if (name !== "merge" && name !== "Merge") return name === "mergeOptions";
  return callee.kind === "member" && /ResourceOptions$/.test(lastName(callee.object) ?? "");
}

/** A guard and all those around it. */
export function guardsFrom(innermost: Guard | undefined): Guard[] {
  const guards: Guard[] = [];
  for (let guard = innermost; guard; guard = guard.outer) guards.push(guard);
  return guards;
}

/** What a call passes for a parameter. */
export function argumentFor(
  call: Call,
  { index, name, isRest }: Pick<Parameter, "index" | "name" | "isRest">,
): Expression | undefined {
  if (index < 0) return call.callee.kind === "member" ? call.callee.object : undefined;
  if (isRest) return argumentsFrom(call)(index);
  return call.named.find(({ key }) => key === name)?.value ?? call.args[index];
}
