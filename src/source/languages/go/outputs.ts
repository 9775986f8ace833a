import { cachedWeakly } from "../../../model/collections";
import type { Evaluator } from "../../language";
import { CORE } from "../../sdk";
import type { Text } from "../../summary";
import { type Call, calleeName, type Expression } from "../../summary";
import { type External, isFunction, OUTPUT, surely, type Value } from "../../values";
import { coreNames, GENERIC_APPLY, sdkSymbol } from "./symbols";

/** Ordered by their number of arguments: one, then two. */
export const APPLY_METHODS = ["ApplyT", "ApplyTWithContext"];
/** Version 2 of the SDK also has `Apply`, `ApplyString` and the like, which are common names elsewhere. */
const OLD_APPLY = /^Apply(String|Int|Bool|Float64|ID|URN)?(Ptr|Array|Map)?(WithContext)?$/;

const MAX_PARTS = 200;
const FORMATS = /^(fmt\.Sprint(f|ln)?|strings\.Join|path(\/filepath)?\.Join)$/;
/** Functions whose result is their first argument, as far as the analysis cares. */
const PASSES_THROUGH = /^(\.string|strings\.(To(Lower|Upper)|Trim\w*|Replace(All)?)|sync\.Once(Func|Values?))$/;
const CORE_OUTPUT =
  /^(ToOutput\w*|JSON(Unm|M)arshal\w*|\w+WithContext|config\.(.*\.)?(Get|Require|Try)Secret\w*|pulumix\.(Val|All|Cast|Flatten))$|\.To\w+Output$/;

export function applyCallback(call: Call, evaluator: Evaluator): Expression | undefined {
  const name = calleeName(call);
  return name?.startsWith("Apply") && isApply(name, call, evaluator) ? call.args.at(-1) : undefined;
}

function isApply(name: string, { callee, args }: Call, evaluator: Evaluator): boolean {
  if (GENERIC_APPLY.test(name) && coreNames(callee, evaluator).includes(`pulumix.${name}`)) return true;
  if (callee.kind !== "member") return false;
  // A method of that name that the program declares is followed like any other.
  if (name === APPLY_METHODS[args.length - 1]) return !evaluator.evaluate(callee).some(isFunction);
  return OLD_APPLY.test(name) && surely(evaluator.evaluate(callee.object), ({ kind }) => kind === "output");
}

/** What a function of `fmt`, or a `Join`, gives. */
interface Formatted extends Text {
  readonly isFormatted: true;
}

function formatted({ start, end, args }: Call): Formatted {
  return { kind: "text", start, end, parts: args, isFormatted: true };
}

/**
 * Whether a value that must be a string only seems to hold an Output. In Go only `fmt` turns an Output into a string,
 * so any other such value is a field of a plain struct whose type was mistaken for a resource's.
 */
export function isMistakenForOutput(string: Expression, evaluator: Evaluator): boolean {
  const seen = new Set([string]);
  for (const each of seen) {
    for (const value of evaluator.evaluate(each)) {
      if (value.kind === "output") return true;
      if (value.kind !== "text" || "isFormatted" in value || seen.size > MAX_PARTS) continue;
      for (const part of value.parts) seen.add(part);
    }
  }
  return false;
}

export function resultOf(callee: External, call: Call, evaluator: Evaluator): readonly Value[] | undefined {
  const [first] = call.args;
  const effect = effectOf(callee);
  if (effect === "formats") return [formatted(call)];
  if (effect === "passes through") return first && evaluator.evaluate(first);
  return effect === "gives an Output" ? OUTPUT : undefined;
}

const effectOf = cachedWeakly((callee: External) => {
  const name = `${callee.module}.${callee.path.join(".")}`;
  if (FORMATS.test(name)) return "formats";
  if (PASSES_THROUGH.test(name)) return "passes through";
  const symbol = sdkSymbol(callee);
  return symbol?.package === CORE && CORE_OUTPUT.test(symbol.path.join(".")) ? "gives an Output" : undefined;
});
