import type { Evaluator } from "../../language";
import type { ClassSummary, Expression, Member } from "../../summary";
import type { Value } from "../../values";
import { withLaterResult } from "./functions";
import type { Packages } from "./packages";

type Found = readonly Value[] | undefined;

/** Finds the members that are not in a value's own declaration or literal. Most are methods. */
export function outsideMember(receiver: Value, member: Member, evaluator: Evaluator, packages: Packages): Found {
  switch (receiver.kind) {
    case "class":
      return methodOf(receiver, member, evaluator, packages);
    case "object":
      return methodOf(receiver.class, member, evaluator, packages) ?? promoted(receiver.class, member, evaluator);
    case "list":
    case "record": {
      const { type } = receiver;
      if (!member.name.startsWith('"')) return type && memberOfType(type, member, evaluator);
      return receiver.kind === "list" ? evaluator.nested(() => evaluator.union(receiver.items)) : undefined;
    }
    case "function": {
      const narrowed = withLaterResult(receiver, member.name);
      return narrowed && [narrowed];
    }
    default:
      return undefined;
  }
}

function methodOf(type: ClassSummary, { name }: Member, evaluator: Evaluator, packages: Packages): Found {
  for (const each of evaluator.classes.lineage(type)) {
    // A type that is declared in a function has no methods, whatever its name.
    if (!each.name || !each.file.scope.bindings.get(each.name)?.values.includes(each)) continue;
    const methods = packages.of(each.file.path).methods(each.name, name);
    if (methods.length > 0) return evaluator.union(methods);
  }
  return undefined;
}

/** A member of the one type from outside the repository that a struct embeds. */
function promoted(type: ClassSummary, member: Member, evaluator: Evaluator): Found {
  const [only, ...others] = evaluator.classes.lineage(type).flatMap(({ bases }) => bases);
  const isExternal = only && others.length === 0 && evaluator.evaluate(only).every(({ kind }) => kind === "external");
  return isExternal ? memberOfType(only, member, evaluator) : undefined;
}

function memberOfType(type: Expression, member: Member, evaluator: Evaluator): Found {
  return evaluator.evaluate({ kind: "instance", type }).flatMap((value) => evaluator.memberOf(value, member));
}
