import { cached, cachedWeakly, matcherOf } from "../../../model/collections";
import { fits, functionsRunBy } from "../../callees";
import { fieldsOf, UNKNOWN_FIELDS } from "../../fields";
import type { ConstructionParts, Evaluator, Fields, ResourceClass, SdkSymbol } from "../../language";
import { CORE, readOf, resourceClassOf } from "../../sdk";
import { argumentFor, type Call, type Expression } from "../../summary";
import { CALLED, type External, OUTPUT, surely, type Value } from "../../values";
import { isHolder, recordOf, type TypedRecord } from "./builder";
import { type Guess, guessOf, sdkSymbol } from "./symbols";

/** The parameters of every generated constructor, and of every generated `Get`. */
const NEW = ["name", "args", "options"];
const GET = ["name", "id", "state", "options"];

/** Resources that are often made from a name alone, and that no well-known library makes from a string. */
const NEEDS_NO_INPUTS = /^(ResourceGroup|Bucket(V2)?|Topic|Eip|LogGroup|DefaultVpc|Random(Pet|Uuid))$/;
const isGet = matcherOf(/^get$/i);
const RESOURCE_OPTIONS = /^(Custom|Component)ResourceOptions$/;
/** The name that stands for a target-typed `new()` whose type is unknown. */
const UNTYPED = "new()";
const OPTION_NAMES = new Map([
  ["resourceTransformations", "transformations"],
  ["resourceTransforms", "transforms"],
]);

function argument(call: Call, name: string): Expression | undefined {
  const index = (call.isNew ? NEW : GET).indexOf(name);
  return index < 0 ? undefined : argumentFor(call, { index, name });
}

/** The names of the classes that an argument may be an instance of. */
function typeNamesOf(expression: Expression | undefined, evaluator: Evaluator): readonly string[] {
  return (expression ? evaluator.evaluate(expression) : []).flatMap((value) => {
    if (value.kind === "record") return [(value as TypedRecord).typeName ?? UNTYPED];
    return value.kind === "external" ? value.path.filter((part) => isHolder(part)) : [];
  });
}

/** How much a call looks like a resource's: a name, then that class's own `…Args`, or a resource's options. */
function shapeOf(call: Call, className: string, evaluator: Evaluator): "sure" | "likely" | "possible" {
  const inputs = typeNamesOf(argument(call, call.isNew ? "args" : "state"), evaluator);
  const options = typeNamesOf(argument(call, "options"), evaluator);
  const isOwn = (name: string): boolean => name === `${className}Args` || name === `${className}State`;
  if (inputs.some(isOwn) || [...inputs, ...options].some((name) => RESOURCE_OPTIONS.test(name))) return "sure";
  return inputs.some((name) => name === UNTYPED || /(?<!Event)Args$/.test(name)) ? "likely" : "possible";
}

export function resourceOf(callee: External, call: Call, evaluator: Evaluator): ResourceClass | undefined {
  const isRead = !call.isNew && isGet(callee.path.at(-1) ?? "") && argument(call, "id") !== undefined;
  const className = callee.path.at(isRead ? -2 : -1) ?? CALLED;
  if ((!call.isNew && !isRead) || !/^[A-Z]/.test(className) || /Builder$|Exception$/.test(className)) return undefined;
  // No resource class is generic.
  if (call.owner.file.text[call.end - 1] === ">" || !hasName(call, evaluator)) return undefined;

  const symbol = sdkSymbol(callee);
  const classOf = isRead ? readOf : resourceClassOf;
  const guess = callee.path.length === (isRead ? 2 : 1) ? guessOf(callee) : undefined;
  if (symbol && !symbol.thirdParty && !guess) return classOf(symbol);

  const shape = shapeOf(call, className, evaluator);
  if (symbol && guess) {
    if (!fitsGuess(guess, className, shape)) return undefined;
    const isOfficial = /^(com\.)?pulumi(verse)?\./i.test(callee.module);
    const isSure = isOfficial && guess.packages.length === 1 && guess.rivals !== "unknown";
    const resource = classOf(withOwner(symbol)(!isSure));
    return resource && isOfficial && !isSure ? { ...resource, possiblePackages: guess.packages } : resource;
  }
  if (symbol) return shape === "possible" ? undefined : classOf(symbol);
  // A class from any other package counts only if the call has a resource's exact shape. `new FooEvent("x", new
  // FooEventArgs())` has that shape too.
  const isResource = shape === "sure" && !/Event$/.test(className);
  return isResource ? { kind: isRead ? "read" : "component", className } : undefined;
}

const withOwner = cachedWeakly((symbol: SdkSymbol) => cached((thirdParty: boolean) => ({ ...symbol, thirdParty })));

function fitsGuess({ rivals }: Guess, className: string, shape: ReturnType<typeof shapeOf>): boolean {
  if (shape === "sure" || rivals === "none") return true;
  if (rivals === "libraries" && NEEDS_NO_INPUTS.test(className)) return true;
  // Cloud SDKs take a connection string and their options.
  return shape === "likely" && !/(Client|Credential|Connection|Uri|Serializer)$/.test(className);
}

/** A resource's first argument is its name. */
function hasName(call: Call, evaluator: Evaluator): boolean {
  const name = argument(call, "name");
  const isNoText = (value: Value): boolean =>
    value.kind === "literal" ? typeof value.value !== "string" : /^(record|list|function|object)$/.test(value.kind);
  return !!name && !surely(evaluator.evaluate(name), isNoText);
}

export function partsOf(call: Call, _resource: ResourceClass, evaluator: Evaluator): ConstructionParts {
  const own = evaluator.evaluate(call.callee).filter(({ kind }) => kind === "class");
  if (own.length > 0) return partsOfOwnClass(call, own, evaluator);
  const inputs = argument(call, call.isNew ? "args" : "state");
  const options = argument(call, "options");
  // Some classes take their options second, and some name them otherwise.
  const isUnusual =
    call.named.some(({ key }) => !NEW.includes(key) && !GET.includes(key)) ||
    typeNamesOf(inputs, evaluator).some((name) => RESOURCE_OPTIONS.test(name));
  return {
    name: argument(call, "name"),
    inputs: fieldsOf(inputs, evaluator),
    options: isUnusual ? UNKNOWN_FIELDS : optionsOf(options, evaluator),
  };
}

/** The program's own constructors can have any signature, so the parameters are identified by their names. */
function partsOfOwnClass(call: Call, classes: readonly Value[], evaluator: Evaluator): ConstructionParts {
  const constructor = classes
    .flatMap((each) => functionsRunBy(each, evaluator))
    .find((each) => each.arity && fits(each, call));
  const passedFor = (pattern: RegExp): Expression | undefined => {
    const parameter = constructor?.parameters.find(({ name }) => pattern.test(name ?? ""));
    return parameter && argumentFor(call, parameter);
  };
  const inputs = passedFor(/^args$/i);
  const options = passedFor(/^(\w*options|opts)$/i);
  return {
    name: passedFor(/^(resource|component)?name$/i),
    inputs: inputs ? fieldsOf(inputs, evaluator) : UNKNOWN_FIELDS,
    options: options ? optionsOf(options, evaluator) : UNKNOWN_FIELDS,
  };
}

function optionsOf(expression: Expression | undefined, evaluator: Evaluator): Fields {
  const { given, complete } = fieldsOf(expression, evaluator);
  return {
    given: given.map(({ key, value, start, end }) => ({ key: OPTION_NAMES.get(key) ?? key, value, start, end })),
    complete,
  };
}

export function resultOf(callee: External, call: Call, evaluator: Evaluator): readonly Value[] | undefined {
  const [owner = "", method = ""] = callee.path.slice(-2);
  const symbol = sdkSymbol(callee);
  if (RESOURCE_OPTIONS.test(owner) && /^merge$/i.test(method)) return [recordOf(owner, [], [...call.args])];
  if (!symbol || symbol.package === CORE) return undefined;
  // A resource has outputs even if its package is uncertain.
  if (call.isNew) return resourceOf(callee, call, evaluator) && [{ kind: "resource", declared: true }];
  const isInvoke =
    (method === "Invoke" && /^(Get|List)[A-Z]/.test(owner)) || (/Functions$/.test(owner) && !/Plain$/.test(method));
  return isInvoke && !symbol.thirdParty ? OUTPUT : undefined;
}
