import type { Evaluator } from "../../analysis/evaluator";
import type { Expression, FunctionSummary, Member, Scope } from "../../summary";
import { CALLED, type Value } from "../../values";
import { extensionKey } from "../class-based/compilation";

/** For each method call, the scope whose usings say which extension methods it can see. */
export const callScopes = new WeakMap<Member, Scope>();
/** For each extension method, the type that it extends. */
export const receiverTypes = new WeakMap<FunctionSummary, Expression>();

/** Names that so many library classes have that an extension of that name proves nothing about an unknown receiver. */
const COMMON =
  /^(Add(Range)?|Append|Build|Create|Get|Set|Insert|Invoke|Load|Read|Write|Remove|Replace|Run|Select|Where|ForEach|Split|Join|Concat|Contains|Merge|Start|Update|To[A-Z]\w*)(Async)?$/;

/** The extension methods that a call can mean. */
export function extensionMethods(receiver: Value, member: Member, evaluator: Evaluator): readonly Value[] | undefined {
  const scope = callScopes.get(member);
  if (!scope || receiver.kind === "class" || receiver.kind === "module") return undefined;
  const visible = evaluator
    .evaluate({ kind: "name", name: extensionKey(member.name), scope, start: member.start, isPrefix: false })
    .filter((value) => value.kind === "function");
  if (visible.length === 0) return undefined;
  // A parameter is an argument as well as an instance of its type, and the type tells more.
  const isTyped = ({ kind }: Value): boolean => kind === "object";
  if (!isTyped(receiver) && evaluator.evaluate(member.object).some(isTyped)) return undefined;

  const fitting = visible.filter((method) => {
    const type = receiverTypes.get(method);
    const instances = type ? evaluator.evaluate({ kind: "instance", type }) : [];
    return instances.some((extended) => accepts(extended, receiver, member.name, evaluator));
  });
  return fitting.length > 0 ? fitting : undefined;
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
