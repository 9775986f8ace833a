import { fieldsOf, UNKNOWN_FIELDS } from "../../fields";
import type { ConstructionParts, Evaluator, Fields, ResourceClass } from "../../language";
import { type Call, calleeName, type Expression, type FunctionSummary } from "../../summary";
import { optionsOf, privateBinding } from "./options";
import { isMistakenForOutput } from "./outputs";
import { isRegistration, registrationIn } from "./resources";

export function partsOf(call: Call, resource: ResourceClass, evaluator: Evaluator): ConstructionParts {
  const constructor = evaluator.evaluate(call.callee).find((callee) => callee.kind === "function");
  const [, written, ...rest] = call.args;
  const name = written && isMistakenForOutput(written, evaluator) ? opaque(written) : written;
  if (constructor || isRegistration(call, evaluator)) {
    const options = { ...optionsOf(call.args, evaluator), complete: false };
    return { name: constructor ? nameGivenTo(constructor, call, evaluator) : name, inputs: UNKNOWN_FIELDS, options };
  }
  const [inputs, ...options] = resource.kind === "read" && calleeName(call)?.startsWith("Get") ? rest.slice(1) : rest;
  return { name, inputs: inputsOf(inputs, evaluator), options: optionsOf(options, evaluator) };
}

/** A program's own constructor may take the resource's name as any argument, or compute it. */
function nameGivenTo(constructor: FunctionSummary, call: Call, evaluator: Evaluator): Expression | undefined {
  const name = registrationIn(constructor, evaluator)?.args[1];
  if (!name || name.kind === "literal") return name;
  const [value, ...others] = evaluator.evaluate(name);
  const isParameter = value?.kind === "argument" && value.parameter.owner === constructor && value.path.length === 0;
  // A fault in a name that the constructor builds is reported there, and not at each of its calls.
  return isParameter && others.length === 0 ? call.args[value.parameter.index] : opaque(name);
}

function opaque(source: Expression): Expression {
  return { kind: "opaque", parts: [source] };
}

/** Structs are often filled in field by field, so only a literal, or a variable that is just one, shows all keys. */
function inputsOf(expression: Expression | undefined, evaluator: Evaluator): Fields {
  const fields = fieldsOf(expression, evaluator);
  const written = expression?.kind === "name" ? privateBinding(expression)?.values : [expression];
  const isWhole = written?.every((each) => each?.kind === "record" || each?.kind === "literal") ?? false;
  return { given: fields.given, complete: fields.complete && isWhole };
}
