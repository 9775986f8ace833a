import type { LookupInput } from "../../knowledge/fixed-lookups";
import { matcherOf } from "../../model/collections";
import { fieldsFrom, fieldsOf } from "../fields";
import type { Evaluator } from "../language";
import { CORE } from "../sdk";
import { type Call, calleeName } from "../summary";
import { CALLED } from "../values";
import { literalKey } from "./containers";

/** Parts of an SDK whose functions do not call a provider. */
const LOCAL = /^(config|_?utilities|internal)$/i;

/** Whether a call may be an invoke, judged by the callee's last name. */
export const mayBeInvoke = matcherOf(/^(get|list|lookup|invoke)/i);

export interface Invoke {
  readonly package: string;
  readonly name: string;
}

/** The provider's function that a call runs, if it surely runs one. */
export function invokeOf(call: Call, evaluator: Evaluator): Invoke | undefined {
  if (call.isNew || !mayBeInvoke(calleeName(call) ?? "")) return undefined;
  const [callee, ...others] = evaluator.evaluate(call.callee);
  // A bare name under a wildcard import could as well be an inherited method.
  if (callee?.kind !== "external" || callee.guessed === true || others.length > 0) return undefined;
  const symbol = evaluator.language.sdkSymbol(callee);
  if (!symbol || symbol.package === CORE || symbol.thirdParty) return undefined;
  if (symbol.path.some((part) => part === CALLED || LOCAL.test(part))) return undefined;
  const name = evaluator.language.invokePattern.exec(symbol.path.join("."))?.[1];
  return name === undefined ? undefined : { package: symbol.package, name };
}

/** A lookup's or a read's inputs, each with its value if that is one string. An argument with no name has the key "". */
export function literalsOf(call: Call, evaluator: Evaluator): LookupInput[] {
  const positional = call.args.slice(evaluator.language.leadingArguments);
  const fields = [
    ...positional.map((value) => ({ key: "", value })),
    ...positional.flatMap((argument) => fieldsOf(argument, evaluator).given),
    ...fieldsFrom(call.named, true, evaluator).given,
  ];
  return fields.map(({ key, value }) => ({ key, text: literalKey(value, evaluator) }));
}
