import { fieldsOf, mergeFields, UNKNOWN_FIELDS } from "../../fields";
import type { ConstructionParts, Evaluator, Fields, ResourceClass } from "../../language";
import { CORE } from "../../sdk";
import { argumentFor, type Call, type ClassSummary, type Expression, OPAQUE, variableOf } from "../../summary";
import { surely, type Value } from "../../values";
import { isResourceOptions, keyword, nameArgument, recordOf, sdkSymbol } from "./sdk";

const MAX_BASES = 12;

export function partsOf(call: Call, resource: ResourceClass, evaluator: Evaluator): ConstructionParts {
  const name = nameOf(call, evaluator.evaluate(call.callee), evaluator, 0);
  const { given, complete } = fieldsOf(recordOf(call, []), evaluator);
  const positional = call.args.slice(1);
  const isOptions = (value: Expression): boolean => evaluator.evaluate(value).some(isResourceOptions);
  const named = given.filter(({ key }) => key === "opts").map(({ value }) => value);
  const passed = named.concat(positional.filter(isOptions));
  const others = positional.filter((value) => !isOptions(value));

  // Only a provider's own classes have a known signature: `(name, opts, **inputs)` or `(name, args, opts)`.
  const isSdk = resource.package !== undefined;
  const isArgs = (value: Expression): boolean =>
    surely(evaluator.evaluate(value), ({ kind }) => kind === "record" || kind === "literal");
  const unplaced = resource.kind === "read" ? others.slice(1) : others;
  const mayHideOptions = passed.length === 0 && (!complete || !isSdk || !unplaced.every(isArgs));
  const options = mayHideOptions ? [UNKNOWN_FIELDS] : passed.map((value) => fieldsOf(value, evaluator));

  const keywords = given.filter(({ key }) => key !== "opts" && key !== "resourceName");
  const inputs: Fields[] = [{ given: keywords, complete: complete && isSdk }];
  for (const value of unplaced) inputs.push(fieldsOf(value, evaluator));
  // `args=` holds the inputs, unless it is an input itself: the arguments of a command.
  const args = keyword(call, "args");
  if (args && !surely(evaluator.evaluate(args), ({ kind }) => kind === "list")) inputs.push(fieldsOf(args, evaluator));
  return { name, inputs: written(mergeFields(inputs)), options: written(mergeFields(options)) };
}

function written({ given, complete }: Fields): Fields {
  return { given: given.filter(({ key }) => key !== "args"), complete };
}

/** The argument that becomes the resource's name when a call runs the constructor of one of `classes`. */
function nameOf(call: Call, classes: readonly Value[], evaluator: Evaluator, depth: number): Expression | undefined {
  for (const each of depth < MAX_BASES ? classes : []) {
    const name = each.kind === "class" ? nameInClass(call, each, evaluator, depth) : nameInLibrary(call, each, depth);
    if (name) return name;
  }
  return undefined;
}

function nameInLibrary(call: Call, callee: Value, depth: number): Expression | undefined {
  const symbol = callee.kind === "external" ? sdkSymbol(callee) : undefined;
  if (symbol?.package === CORE) {
    // The core SDK's `…Resource` classes take a type, or a dynamic provider, before the name.
    return argumentFor(call, { index: symbol.path.at(-1)?.endsWith("Resource") ? 1 : 0, name: "name" });
  }
  if (symbol && !symbol.thirdParty) return nameArgument(call, symbol.path.at(-1) ?? "");
  // Another library's first argument may be anything, so it is taken for a name only if it is written as one.
  const [first] = call.args;
  const isWritten = depth === 0 && (first?.kind === "literal" || first?.kind === "text");
  return keyword(call, "resource_name") ?? (isWritten ? first : undefined);
}

/**
 * The program's own class can take the name as any argument, so this looks at what its constructor passes to its base.
 */
function nameInClass(call: Call, summary: ClassSummary, evaluator: Evaluator, depth: number): Expression | undefined {
  const bases = evaluator.classes.basesOf(summary);
  const initialiser = summary.members.get("__init__")?.values.find((value) => value.kind === "function");
  if (!initialiser) return nameOf(call, bases, evaluator, depth + 1);
  const upward = initialiser.calls.find(({ callee }) => callee.kind === "super");
  const inner = upward && nameOf(upward, bases, evaluator, depth + 1);

  const passedFor = (part: Expression): Expression | undefined => {
    const [only, ...others] = (part.kind === "name" && variableOf(part)?.values) || [];
    const isUnchanged = only?.kind === "parameter" && others.length <= (only.hasDefault ? 1 : 0);
    return isUnchanged && only.owner === initialiser ? argumentFor(call, only) : undefined;
  };
  if (inner?.kind === "text") return { ...inner, parts: inner.parts.map((part) => passedFor(part) ?? OPAQUE) };
  return inner?.kind === "literal" ? inner : inner && passedFor(inner);
}
