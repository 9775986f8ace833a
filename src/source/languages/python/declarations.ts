import type { SummaryBuilder } from "../../builder";
import { type ClassSummary, type Expression, type FunctionSummary, lastName, OPAQUE, type Scope } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { CALLED } from "../../values";
import { typeOf } from "./types";

/** Decorators that do not register the decorated definition anywhere, so that it runs only where code names it. */
const INERT =
  /^(staticmethod|classmethod|(cached_)?property|(lru_)?cache|wraps|dataclass|(async)?contextmanager|final)$/;
/** Decorators of a definition that does not replace the earlier one of its name. */
const SECONDARY = /^(overload|setter|deleter)$/;
const STUB = /^(\.\.\.$|raise NotImplemented)/;
const CACHES = /^(cached_property|(lru_)?cache)$/;
const CONSTRUCTORS = new Set(["__init__", "__new__", "__post_init__", "__attrs_post_init__", "model_post_init"]);

/** A `def` or a `class`, with any decorators. */
export function definition(outer: SyntaxNode, builder: SummaryBuilder): void {
  const node = outer.type === "decorated_definition" ? outer.field("definition") : outer;
  if (!node) return builder.statements(outer);
  const decorators = outer.children.filter(({ type }) => type === "decorator");
  const marks = decorators.map(({ text }) => /\b(\w+)\s*(\(|#|$)/.exec(text)?.[1] ?? "");
  const name = node.field("name")?.text ?? "";
  const owner = classBeingDefined(builder);
  const isConstructor = owner && CONSTRUCTORS.has(name);

  const summary =
    node.type === "class_definition"
      ? classOf(node, builder)
      : functionOf(node, builder, isConstructor ? owner.name : name, owner && receiverOf(owner, name, marks));
  if (marks.some((mark) => !INERT.test(mark))) summary.runsUnnamed = true;
  for (const { firstNamed: decorator } of decorators) {
    if (decorator) builder.call(decorator, builder.expression(decorator), { args: [summary] });
  }
  if (marks.some((mark) => SECONDARY.test(mark))) return;
  builder.declare(owner && name === "__call__" ? CALLED : name, summary);
  if (summary.kind === "class") return;
  summary.isAbstract =
    marks.includes("abstractmethod") || STUB.test(node.field("body")?.namedChildren.at(-1)?.text ?? "");
  summary.hasNoSelf = marks.includes("staticmethod") || marks.includes("classmethod");
  summary.isGetter = marks.some((mark) => mark.endsWith("property"));
  summary.runsOnce = summary.parameters.length === 0 && (marks.some((mark) => CACHES.test(mark)) || isLazy(node));
  if (isConstructor) owner.constructors.push(summary);
}

/** Whether a function only fills a field that is empty, as in `if self._role is None: …`, and ends by returning it. */
function isLazy(node: SyntaxNode): boolean {
  const statements = node.field("body")?.namedChildren ?? [];
  const last = statements.at(-1);
  const kept = last?.type === "return_statement" && last.firstNamed?.text;
  const [first, ...rest] = statements.filter(
    (each) => each.type !== "global_statement" && each.firstNamed?.type !== "string",
  );
  const condition = first?.type === "if_statement" && first.field("condition")?.text;
  if (!kept || !condition || condition.replace(/^not | is (not )?None$/, "") !== kept) return false;
  // What follows `if kept is None: …` runs each time, and what follows `if kept: return kept` only once.
  return /^not | is None$/.test(condition)
    ? rest.slice(0, -1).every(({ text }) => !text.includes("("))
    : first.field("consequence")?.text === `return ${kept}`;
}

/** The class whose own body, and not one of its methods, is being walked. */
export function classBeingDefined({ class: owner, scope }: SummaryBuilder): ClassSummary | undefined {
  return owner?.members === scope.bindings ? owner : undefined;
}

/** What a method's first parameter stands for. */
function receiverOf(owner: ClassSummary, name: string, marks: readonly string[]): Expression | undefined {
  if (marks.includes("staticmethod")) return undefined;
  const self: Expression = { kind: "self", class: owner };
  // `cls(…)` makes an instance, and `cls.method` may be a subclass's.
  return marks.includes("classmethod") || name === "__new__" ? { kind: "either", options: [owner, self] } : self;
}

/** A `def` or a `lambda`. */
export function functionOf(
  node: SyntaxNode,
  builder: SummaryBuilder,
  name?: string,
  receiver?: Expression,
): FunctionSummary {
  // Defaults and annotations belong to the code around the function: `lambda value, name=name: …`.
  const parameters = (node.field("parameters")?.namedChildren ?? []).map((each) => {
    const fallback = each.field("value");
    const type = typeOf(each.field("type"), builder);
    return { node: each, type, fallback: fallback && builder.expression(fallback) };
  });
  const resultType = typeOf(node.field("return_type"), builder);

  const walk = (summary: FunctionSummary): void => {
    summary.results.type = resultType;
    declareParameters(parameters, receiver, builder);
    const body = node.field("body");
    if (node.type === "lambda") builder.returns(builder.expression(body));
    else builder.statements(body);
    builder.strays(node);
  };
  return builder.inScope(() => builder.inFunction(node, name, walk), visibleToFunctions(builder));
}

interface WrittenParameter {
  readonly node: SyntaxNode;
  readonly type?: Expression;
  readonly fallback?: Expression;
}

/** The index of a keyword-only parameter. No call has that many positional arguments. */
const BY_NAME_ONLY = 1000;

function declareParameters(
  parameters: readonly WrittenParameter[],
  receiver: Expression | undefined,
  builder: SummaryBuilder,
): void {
  let index = receiver ? -1 : 0;
  for (const { node, type, fallback } of parameters) {
    const target = node.type.endsWith("parameter") ? node.firstNamed : node;
    if (target?.type === "identifier") {
      const value = index < 0 ? receiver : builder.parameter(target.text, index);
      const binding = builder.declare(target.text, value, index < 0 ? undefined : type);
      if (fallback) binding.values.push(fallback);
      if (fallback && value?.kind === "parameter") value.hasDefault = true;
      index++;
    } else if (target && target.type !== "positional_separator") {
      const rest = target.firstNamed?.text;
      const takesPositions = target.type === "list_splat_pattern" && index >= 0;
      if (rest)
        builder.declare(
          rest,
          takesPositions ? Object.assign(builder.parameter(undefined, index), { isRest: true }) : OPAQUE,
        );
      index = Math.max(index, BY_NAME_ONLY);
    }
  }
}

function classOf(node: SyntaxNode, builder: SummaryBuilder): ClassSummary {
  const name = node.field("name")?.text;
  const outer = visibleToFunctions(builder);
  return builder.inClass(node, name, (summary) => {
    // The bases are walked in a function of the class, so that they count as used only if the class is.
    builder.inFunction(node, name, () => {
      for (const base of node.field("superclasses")?.namedChildren ?? []) {
        const value = builder.expression(base.type === "subscript" ? base.field("value") : base);
        if (base.type !== "keyword_argument") summary.bases.push(value);
      }
    });
    // The names that the body declares are the class's members.
    builder.inScope(() => builder.statements(node.field("body")), {
      parent: outer,
      bindings: summary.members,
      wildcards: [],
    });
    if (!summary.bases.some((base) => lastName(base) === "Protocol")) return;
    const methods = [...summary.members.values()].flatMap(({ values }) =>
      values.filter((value) => value.kind === "function"),
    );
    for (const method of methods) method.isAbstract ||= method.calls.length === 0;
    summary.requires = methods.flatMap((method) => (method.isGetter ? [] : (method.name ?? [])));
  });
}

/** A class's body is no enclosing scope: its methods cannot see its names. */
function visibleToFunctions(builder: SummaryBuilder): Scope {
  return (classBeingDefined(builder) && builder.scope.parent) ?? builder.scope;
}
