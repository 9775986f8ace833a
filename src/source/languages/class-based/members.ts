import type { Member } from "../../summary";
import { isFunction, UNKNOWN, type Value } from "../../values";

/** An Output lifts no members in these languages, so any other is an extension that may give anything. */
const KEEPS_OUTPUT = /^(asSecret|asPlaintext|copy|First|GetAt|Length|AsT[01])$/;
/** Methods that a function has beside the one that runs it. */
const DOES_NOT_RUN =
  /^(andThen|compose|and|or|negate|reversed|equals|hashCode|toString|getClass|getType|method|target)$/i;

/** The members of Outputs and of functions, whose one method has a name of its interface's choosing. */
export function builtInMember(receiver: Value, { name }: Member): readonly Value[] | undefined {
  if (receiver.kind === "output") return KEEPS_OUTPUT.test(name) ? undefined : UNKNOWN;
  return isFunction(receiver) && !DOES_NOT_RUN.test(name) ? [receiver] : undefined;
}
