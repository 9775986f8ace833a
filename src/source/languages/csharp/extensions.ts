import type { Evaluator } from "../../language";
import { type Expression, type FunctionSummary, type Member, OPAQUE, reference, type Scope } from "../../summary";
import { CALLED, UNKNOWN, type Value } from "../../values";
import { extensionKey } from "../class-based/compilation";

/** A called member, with the scope whose usings say which extension methods it can see. */
export interface MethodName extends Member {
  scope?: Scope;
}

/** For each extension method, some value of the type that it extends. */
export const receivers = new WeakMap<FunctionSummary, Expression>();

/**
 * Method names that many library classes have. On an unknown receiver, such a call need not be the program's extension
 * method.
 */
const COMMON =
  /^(Add(Range)?|Append|Build|Create|Get|Set|Insert|Invoke|Load|Read|Write|Remove|Replace|Run|Select|Where|ForEach|Split|Join|Concat|Contains|Merge|Start|Update|To[A-Z]\w*)(Async)?$/;

/** The extension methods that a call can mean. */
export function extensionMethods(
  receiver: Value,
  member: MethodName,
  evaluator: Evaluator,
): readonly Value[] | undefined {
  const { scope } = member;
  if (!scope || receiver.kind === "class" || receiver.kind === "module") return undefined;
  const visible = evaluator
    .evaluate(reference(extensionKey(member.name), scope, member.start))
    .filter((value) => value.kind === "function");
  // A resource's outputs are properties, so a method of it is some package's extension.
  const otherwise = receiver.kind === "resource" && !member.name.endsWith("Output") ? UNKNOWN : undefined;
  if (visible.length === 0) return otherwise;
  // A parameter evaluates both to an argument and to an instance of its type. The instance is more informative.
  const isTyped = ({ kind }: Value): boolean => kind === "object";
  if (!isTyped(receiver) && evaluator.evaluate(member.object).some(isTyped)) return undefined;

  const fitting = visible.filter((method) => {
    const instances = evaluator.evaluate(receivers.get(method) ?? OPAQUE);
    return instances.some((extended) => accepts(extended, receiver, member.name, evaluator));
  });
  return fitting.length > 0 ? fitting : otherwise;
}

function accepts(extended: Value, receiver: Value, name: string, evaluator: Evaluator): boolean {
  switch (receiver.kind) {
    case "object":
      if (extended.kind === "object") return evaluator.classes.lineage(receiver.class).includes(extended.class);
      return extended.kind === "unknown" || receiver.class.bases.length > 0;
    case "output":
    case "resource":
    case "list":
      return extended.kind === receiver.kind || (extended.kind !== "object" && !COMMON.test(name));
    case "text":
    case "literal":
      return extended.kind === "unknown" && !COMMON.test(name);
    case "external":
      if (extended.kind === "external" && extended.path.join() === receiver.path.join()) return true;
      // A bare class name is the start of a static call.
      return (receiver.path.length > 1 || receiver.path.includes(CALLED)) && !COMMON.test(name);
    default:
      return !COMMON.test(name);
  }
}
