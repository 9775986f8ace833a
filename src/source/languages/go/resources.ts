import { cachedWeakly } from "../../../model/collections";
import type { Evaluator, ResourceClass, SdkSymbol } from "../../language";
import { CORE } from "../../sdk";
import { type Call, calleeName, type Expression, type FunctionSummary } from "../../summary";
import { CALLED, type External, surely, type Value } from "../../values";
import { optionsOf } from "./options";
import { coreNames, sdkSymbol } from "./symbols";

/** The methods of `pulumi.Context` that declare a resource. Each takes a type token and then a name. */
const REGISTERS = /^(Register(Package)?((Remote)?Component)?|Read(Package)?)Resource(V2)?$/;

export function resourceOf(callee: External, call: Call, evaluator: Evaluator): ResourceClass | undefined {
  const name = callee.path.at(-1) ?? "";
  if (call.args.length < 3) return undefined;
  if (REGISTERS.test(name)) return isRegistration(call, evaluator) ? registered(call, name, evaluator) : undefined;
  const [, verb, className] = /^(New|Get)([A-Z]\w*)$/.exec(name) ?? [];
  if (!className || callee.module === "" || callee.path.length > 1) return undefined;
  const symbol = sdkSymbol(callee);
  if (!symbol) return verb === "New" && isComponent(call, evaluator) ? { kind: "component", className } : undefined;
  if (symbol.package === CORE) return coreResource(name, className);

  const inPackage = symbol.thirdParty ? undefined : symbol.package;
  if (verb === "Get") return isRead(call, evaluator) ? { kind: "read", package: inPackage, className } : undefined;
  // A dot import offers any name, and someone else's `sdk/go` may be an ordinary client.
  if ((callee.guessed || symbol.thirdParty) && !mayBeConstructor(call, evaluator)) return undefined;
  return { kind: isProvider(symbol) ? "provider" : "resource", package: inPackage, className };
}

function coreResource(name: string, className: string): ResourceClass | undefined {
  if (name === "NewStackReference") return { kind: "read", className };
  return name === "NewStash" ? { kind: "component", className } : undefined;
}

/** `iam.NewOpenIdConnectProvider` and `cognito.NewProvider` are ordinary resources. */
function isProvider({ path }: SdkSymbol): boolean {
  return path.at(-1) === "NewProvider" && path.slice(1, -1).every((folder) => /^providers?$/.test(folder));
}

function mayBeConstructor({ args: [context, name] }: Call, evaluator: Evaluator): boolean {
  const isOtherContext = (value: Value): boolean =>
    value.kind === "literal" || (value.kind === "external" && value.module === "context");
  return !some(context, isOtherContext, evaluator) && !some(name, isStruct, evaluator);
}

/** A read is `GetX(ctx, name, id, state)`. An invoke, `GetX(ctx, args, option, option)`, can have as many arguments. */
function isRead({ args: [, name, , state] }: Call, evaluator: Evaluator): boolean {
  if (!name || !state || state.kind === "element" || surely(evaluator.evaluate(name), isStruct)) return false;
  const isString = (value: Value): boolean => value.kind === "text" || (value.kind === "literal" && !isStruct(value));
  const isState = (value: Value): boolean =>
    isStruct(value) || (value.kind === "external" && /State$/.test(value.path[0] ?? ""));
  return some(name, isString, evaluator) || some(state, isState, evaluator);
}

/** A constructor from any other module makes a resource when it takes a context, a name, and `…Args` or options. */
function isComponent(call: Call, evaluator: Evaluator): boolean {
  const [context, , inputs] = call.args;
  if (!isContext(context, evaluator) || !mayBeConstructor(call, evaluator)) return false;
  const isArgs = (value: Value): boolean => {
    const type = value.kind === "record" ? value.type : undefined;
    return type?.kind === "member" && type.name === `${calleeName(call)?.slice("New".length)}Args`;
  };
  return some(inputs, isArgs, evaluator) || optionsOf(call.args.slice(2), evaluator).given.length > 0;
}

function isContext(expression: Expression | undefined, evaluator: Evaluator): boolean {
  return coreNames(expression, evaluator).includes(`Context.${CALLED}`);
}

export function isRegistration(call: Call, evaluator: Evaluator): boolean {
  const { callee, args } = call;
  if (callee.kind !== "member" || !REGISTERS.test(callee.name) || args.length < 3) return false;
  if (isContext(callee.object, evaluator)) return true;
  // No other library is known to have these names, so the receiver's type need not be known.
  return callee.name.includes("Component") && !some(callee, ({ kind }) => kind === "function", evaluator);
}

function registered({ args: [token] }: Call, className: string, evaluator: Evaluator): ResourceClass {
  const isProviderToken = (value: Value): boolean =>
    value.kind === "literal" && String(value.value).startsWith("pulumi:providers:");
  if (className.startsWith("Read")) return { kind: "read", className };
  return { kind: some(token, isProviderToken, evaluator) ? "provider" : "component", className };
}

const candidatesIn = cachedWeakly(({ calls }: FunctionSummary) =>
  calls.filter((call) => REGISTERS.test(calleeName(call) ?? "")),
);

/** Go has no constructors. A function stands for one when it is called `New…` and registers a resource itself. */
export function registrationIn(summary: FunctionSummary, evaluator: Evaluator): Call | undefined {
  if (!/^[Nn]ew($|[A-Z])/.test(summary.name ?? "")) return undefined;
  return candidatesIn(summary).find((call) => isRegistration(call, evaluator));
}

export function resourceMadeBy(summary: FunctionSummary, evaluator: Evaluator): ResourceClass | undefined {
  const registration = registrationIn(summary, evaluator);
  const className = summary.name?.replace(/^new(?=.)/i, "") ?? "";
  return registration && { ...registered(registration, calleeName(registration) ?? "", evaluator), className };
}

function isStruct(value: Value): boolean {
  return value.kind === "record" || (value.kind === "literal" && value.value === null);
}

function some(expression: Expression | undefined, test: (value: Value) => boolean, evaluator: Evaluator): boolean {
  return expression !== undefined && evaluator.evaluate(expression).some(test);
}
