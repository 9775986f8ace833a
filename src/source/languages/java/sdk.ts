import type { Evaluator } from "../../language";
import type { Call, Expression } from "../../summary";
import { isFunction, surely, type Value } from "../../values";
import type { Libraries } from "../class-based/guesses";

export const LIBRARIES: Libraries = {
  plain: /^java\.(util(\.(function|stream|concurrent(\.atomic)?))?|io|nio\.(file|charset)|time|math)$/,
  classes: new RegExp(
    "^(Integer|Long|Short|Byte|Character|Double|Float|Boolean|Object|Class|Throwable|System|Math(Context)?|Files?|Paths?|" +
      "Scanner|Locale|Date|UUID|Properties|Stack|Vector|Hashtable|Function|Duration|Period|Charset|Semaphore)$|" +
      "^(String|Thread|Big(Decimal|Integer)|Atomic|Random(Access|$)|Stack[A-Z]|Simple|Splittable|Long[A-Z]|Double[A-Z])|" +
      "^(Runnable|Callable|Instant|Local(Date|Time)|Zone(Id|Offset|dDate)|Optional|Number|CharSequence|Enum|Process$)|" +
      "(Consumer|Supplier|Predicate|Operator|Future|Comparator|Iterator|(Bi|Int|Long|Double)Function)$|" +
      "(Reader|Writer|Stream|Formatter|Tokenizer|Timer|Calendar|Latch|Barrier|Phaser|Executor|Pool|Map|Set|List|Deque)$",
  ),
  known:
    /^(javax?|jakarta|lombok|software\.amazon|com\.(amazonaws|azure|google|fasterxml)|org\.(apache|json|junit|slf4j|springframework|yaml))\./,
};

const FUNCTION_TYPE = /^(Function|UnaryOperator)$/;

/** Whether a value is a function, or is declared to be one. */
function isFunctional(value: Value): boolean {
  return isFunction(value) || (value.kind === "external" && FUNCTION_TYPE.test(value.path.at(-2) ?? ""));
}

export function applyCallback({ callee, args }: Call, evaluator: Evaluator): Expression | undefined {
  if (callee.kind !== "member" || (callee.name !== "apply" && callee.name !== "applyValue")) return undefined;
  const [callback] = args;
  // A method of that name that the program declares, or a function's own.
  if (!callback || args.length > 1 || evaluator.evaluate(callee).some(isFunction)) return undefined;
  const receivers = evaluator.evaluate(callee.object);
  if (receivers.some(isFunctional)) return undefined;

  const passed = evaluator.evaluate(callback);
  // The `apply` of `java.util.function` takes data, while an Output's takes a function.
  const isSure = callee.name === "applyValue" || surely(receivers, ({ kind }) => kind === "output");
  if (!isSure && !passed.some(isFunctional)) return undefined;
  if (passed.some(isFunction) || !passed.some(({ kind }) => kind === "object")) return callback;
  return { kind: "member", object: callback, name: "apply", start: callee.start };
}
