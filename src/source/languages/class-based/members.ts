import type { Evaluator } from "../../language";
import { CORE } from "../../sdk";
import type { Member } from "../../summary";
import { isFunction, surely, UNKNOWN, type Value } from "../../values";
import { sdkSymbol } from "./symbols";

/**
 * The members of an Output that return an Output. C# and Java do not lift properties, so any other member is an
 * extension method, which may return anything.
 */
const KEEPS_OUTPUT = /^(asSecret|asPlaintext|copy|First|GetAt|Length|AsT[01])$/;
/** Methods that a function has beside the one that runs it. */
const DOES_NOT_RUN = /^(andThen|compose|and|or|negate|reversed|equals|hashCode|toString|get(Class|Type)|method)$/i;

/**
 * Resolves the members of Outputs, parameters and functions. A function is run through a method whose name depends on
 * its interface, such as `apply` or `Invoke`.
 */
export function builtInMember(receiver: Value, member: Member, evaluator: Evaluator): readonly Value[] | undefined {
  if (receiver.kind === "output") return KEEPS_OUTPUT.test(member.name) ? undefined : UNKNOWN;
  if (receiver.kind === "argument") return typeTellsAll(member, evaluator) ? [] : undefined;
  return isFunction(receiver) && !DOES_NOT_RUN.test(member.name) ? [receiver] : undefined;
}

/** Whether a parameter's declared type settles what a member of it is, whatever a caller passes. */
function typeTellsAll({ object, name }: Member, evaluator: Evaluator): boolean {
  const isSettled = (value: Value): boolean =>
    value.kind === "function" ? value.results.values.length > 0 : value.kind === "output" || value.kind === "resource";
  return (object.kind === "name" ? evaluator.evaluate(object) : []).some((value) => {
    if (value.kind === "external")
      return sdkSymbol(value)?.package === CORE && /^Con(text|fig)$/.test(value.path.at(-2) ?? "");
    return value.kind === "object" && surely(evaluator.classes.member(value, name) ?? [], isSettled);
  });
}
