import type { ComponentRules } from "../../language";
import { type Call, calleeName, reference } from "../../summary";

function registersComponent(call: Call): boolean {
  return calleeName(call)?.startsWith("RegisterComponentResource") ?? false;
}

/** A Go component is a struct that embeds `pulumi.ResourceState`, and that a function registers. */
export const components: ComponentRules = {
  isConstructor({ calls, name }) {
    const registration = calls.find(registersComponent);
    // A function that neither is named as a constructor nor hands on options may be the whole program.
    return registration !== undefined && (registration.spread || /^new/i.test(name ?? ""));
  },

  isMethod({ owner, parameters, file }, evaluator) {
    if (owner?.name === undefined || parameters[0]?.index !== -1) return false;
    const types = evaluator.evaluate(reference(owner.name, file.scope)).filter((value) => value.kind === "class");
    return types
      .flatMap((type) => evaluator.classes.basesOf(type))
      .some((base) => base.kind === "external" && base.path.at(-1) === "ResourceState");
  },

  registeredBy(call) {
    if (!registersComponent(call)) return undefined;
    // The type and the name come first. The second version of the method then takes the component's inputs.
    const [object, ...options] = call.args.slice(calleeName(call)?.endsWith("V2") ? 3 : 2);
    return object && { object, options };
  },
};
