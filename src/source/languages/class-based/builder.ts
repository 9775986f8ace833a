import { matcherOf } from "../../../model/collections";
import { addValue, type CallParts, SummaryBuilder } from "../../builder";
import {
  type Binding,
  bindingIn,
  type Call,
  type ClassSummary,
  type Expression,
  type Field,
  type FunctionSummary,
  lastName,
  type Name,
  newScope,
  NULL,
  OPAQUE,
  type RecordLiteral,
  type Scope,
  textOf,
  trimmed,
} from "../../summary";
import type { Span, SyntaxNode } from "../../syntax";
import { specifier, type View } from "./namespaces";

/** An object initialiser or a builder chain. A target-typed `new()` may have no known type. */
export interface TypedRecord extends RecordLiteral {
  readonly typeName?: string;
}

/** Classes that only hold a resource's arguments or options. */
export const isHolder = matcherOf(/(Args|Options|State)$/);

const MAKES_TEXT = /^(format|concat|join|valueOf|toString)$/i;
/** All the methods that `invoke` knows. */
const mayMakeValue = matcherOf(/^(format(ted)?|concat|join|valueOf|toString|append(Format|Line)?|of|asList)$/i);
/** Calls that give the same items as their receiver. */
const KEEPS_ITEMS =
  /^(stream|parallelStream|filter|sorted|distinct|values|toList|ToList|ToArray|Where|OrderBy|Distinct)$/;

/** Writes summaries for C# and Java, where `this` is implicit and types are named apart from values. */
export class ClassBuilder extends SummaryBuilder {
  /** The scope for type names. It skips variables and members, as in `Bucket Bucket = new Bucket(…)`. */
  types: Scope = this.scope;
  /** The namespace or package being walked. */
  namespace = "";
  /** The root of every fully qualified name. */
  readonly root = this.view("any", "");

  private readonly firstParameters = new Map<Expression, Binding>();

  /** Walks an expression that is expected to have a type. C#'s target-typed `new()` takes that type. */
  expecting(type: Expression | undefined, node: SyntaxNode | undefined, name?: string): Expression {
    return this.walker.expression(node, this, name, type);
  }

  /** Declares the next parameter of the function being walked. */
  declareParameter(name: string, type?: Expression, index?: number, written = ""): Binding {
    const parameter = this.parameter(name, index);
    if (/^(int|long|double|bool|boolean)$/.test(written)) parameter.primitive = "constant";
    if (/^string\??$/i.test(written)) parameter.primitive = "text";
    const binding = this.declare(name, parameter, type);
    if (parameter.index === 0) this.firstParameters.set(this.function, binding);
    return binding;
  }

  /** Declares a parameter that takes all further arguments. */
  declareRest(name: string, index: number, itemType: Expression | undefined): void {
    const rest = Object.assign(this.parameter(name, index), { isRest: true });
    this.declare(name, collectionOf([{ kind: "element", of: rest }], itemType));
  }

  view(view: View, namespace: string): Expression {
    return this.import(specifier(view, namespace), false);
  }

  /** A fully qualified name. It does not count as a use of what it names. */
  qualified(parts: readonly string[]): Expression {
    return parts.reduce((object, name) => this.imported(object, name), this.root);
  }

  /** A name that is looked up in a scope other than the current one. */
  nameIn(scope: Scope, name: string, start: number): Name {
    return this.name(name, start, scope);
  }

  typeName({ text, start }: SyntaxNode): Name {
    return this.nameIn(this.types, text, start);
  }

  /** Opens a scope for types and values alike. It lasts until the caller restores the old one. */
  open(...wildcards: Expression[]): Scope {
    this.scope = this.types = newScope(this.scope);
    this.scope.wildcards.push(...wildcards);
    return this.scope;
  }

  /** Walks a declaration in whose body the given names stand for unknown types. */
  withTypeParameters<T>(names: readonly string[], walk: () => T): T {
    if (names.length === 0) return walk();
    const outer = this.types;
    this.types = newScope(outer);
    for (const name of names) this.declare(name, OPAQUE, undefined, this.types);
    const result = walk();
    this.types = outer;
    return result;
  }

  /** Walks a type's declaration with its members in scope. */
  inType(span: Span, name: string | undefined, walk: (summary: ClassSummary) => void): ClassSummary {
    return this.inClass(span, name, (each) =>
      this.inScope(() => {
        this.scope.wildcards.push(this.self());
        walk(each);
      }),
    );
  }

  declareType(summary: ClassSummary): void {
    const { name } = summary;
    if (name === undefined) return;
    if (!this.class) {
      bindingIn(this.file.exports.bindings, `${this.namespace}.${name}`).values.push(summary);
      return;
    }
    this.declare(name, summary, undefined, this.types);
    this.declareMember(name, summary);
  }

  /** The function that stands for a class's field initialisers, and that names its bases. */
  inInitialiser(summary: ClassSummary, walk: (initialiser: FunctionSummary) => void): void {
    summary.constructors.push(this.inFunction(summary, summary.name, walk));
  }

  /** Gives a variable, field or result a value. A `null` would only hide its declared type. */
  store(binding: Binding, value: Expression | undefined): void {
    this.underGuard(binding);
    if (value && !(binding.type && value === NULL)) addValue(binding, value);
  }

  override returns(value?: Expression): void {
    this.store(this.function.results, value);
    super.returns();
  }

  /** `left + right`, `left && right` and the other binary operators. */
  binary(node: SyntaxNode, expected?: Expression): Expression {
    const walk = (operand: SyntaxNode | undefined): Expression => this.expecting(expected, operand);
    const operator = node.field("operator")?.type;
    const left = walk(node.field("left"));
    if (operator === "&&" || operator === "||" || operator === "??") {
      const parts = [left, this.guarded("condition", left, () => walk(node.field("right")))];
      return operator === "??" ? { kind: "either", options: parts } : { kind: "opaque", parts };
    }
    const right = walk(node.field("right"));
    if (operator !== "+") return { kind: "opaque", parts: [left, right] };
    return textOf(node, left.kind === "text" ? [...left.parts, right] : [left, right]);
  }

  /** Calls a method, and gives the text or the collection that it is known to make, or else the call. */
  invoke(span: Span, callee: Expression, parts: CallParts): Expression {
    const call = this.call(span, callee, parts);
    if (callee.kind !== "member" || !mayMakeValue(callee.name)) return call;
    const { object, name } = callee;
    const receiver = lastName(object) ?? "";
    if (/^tostring$/i.test(name) && !/^(Convert|Objects|Arrays)$/.test(receiver)) return textOf(span, [object]);
    if (/^(string|Convert|Objects|Arrays|MessageFormat)$/i.test(receiver) && MAKES_TEXT.test(name)) {
      return textOf(span, parts.args);
    }
    const isText = object.kind === "literal" || object.kind === "text" || isStringBuilder(object);
    if (name === "formatted" || (isText && /^(concat|append(Format|Line)?)$/i.test(name))) {
      return textOf(span, object.kind === "text" ? [...object.parts, ...parts.args] : [object, ...parts.args]);
    }
    if (/^(List|Set|Stream|Arrays|ImmutableList)$/.test(receiver) && /^(of|asList)$/.test(name)) {
      return { kind: "list", items: parts.args };
    }
    return call;
  }

  /**
   * Binds the first parameter of a callback of `items.ForEach(…)` to the collection's items, since lambdas seldom
   * declare its type.
   */
  passItems(collection: Expression, callback: Expression | undefined): void {
    const binding = callback && this.firstParameters.get(callback);
    while (collection.kind === "call" && collection.callee.kind === "member") {
      if (!KEEPS_ITEMS.test(collection.callee.name)) break;
      collection = collection.callee.object;
    }
    if (binding && !binding.type) binding.values.push({ kind: "element", of: collection });
  }
}

function isStringBuilder(expression: Expression): expression is Call {
  return expression.kind === "call" && expression.isNew && lastName(expression.callee) === "StringBuilder";
}

export function fieldAt({ text, start, end }: SyntaxNode, value: Expression): Field {
  return { key: text, value, start, end };
}

export function recordOf(typeName: string | undefined, fields: Field[], spreads: Expression[] = []): TypedRecord {
  return { kind: "record", fields: trimmed(fields), spreads: trimmed(spreads), typeName };
}

/** A collection of the given items, to which more of its declared type may be added. */
export function collectionOf(items: readonly Expression[], itemType: Expression | undefined): Expression {
  return { kind: "list", items: [...items, itemType ? { kind: "instance", type: itemType } : OPAQUE] };
}

/** The type of a collection's items. */
export function itemTypeOf(type: Expression | undefined): Expression | undefined {
  return type?.kind === "list" ? type.items[0] : undefined;
}

export function listType(item: Expression | undefined): Expression {
  return { kind: "list", items: [item ?? OPAQUE] };
}
