import { cached, cachedWeakly } from "../../../model/collections";
import { fieldsOf, UNKNOWN_FIELDS } from "../../fields";
import type { ConstructionParts, Evaluator, ResourceClass, SdkSymbol } from "../../language";
import { CORE, readOf, resourceClassOf } from "../../sdk";
import { type Call, calleeName, type Expression, OPAQUE } from "../../summary";
import { CALLED, type External, isFunction, surely, type Value } from "../../values";

const OFFICIAL = /^@pulumi(?:verse)?\/([^/]+)(.*)$/;
/** As in `@lbrlabs/pulumi-grafana` and `pulumi-proxmox`. */
const THIRD_PARTY = /^((?:@[^/]+\/)?[^/]*pulumi[^/]*|@[^/]*pulumi[^/]*\/[^/]+)(.*)$/;
/** Pulumi's packages that are libraries, not providers. */
const NO_PROVIDER = /^(policy|awsguard|query|esc-sdk|eslint-plugin|.*-policies|compliance-.*|cloud-sdk)$/;
/** The SDKs' own functions that declare resources. */
const CREATING_FUNCTIONS = new Set([
  "aws.cloudwatch.onSchedule",
  "aws.lambda.createFunctionFromEventHandler",
  "eks.createManagedNodeGroup",
]);
const RESOURCE_OPTION = /^(parent|providers?|dependsOn|protect|aliases|ignoreChanges)$/;

const sdkModule = cached((module: string): SdkSymbol | undefined => {
  const official = OFFICIAL.exec(module);
  const [, name, subpath = ""] = official ?? THIRD_PARTY.exec(module) ?? [];
  if (name === undefined || NO_PROVIDER.test(name)) return undefined;
  const path = subpath.split("/").map((part) => part.replace(/\.js$/, ""));
  return { package: name, path: path.filter((part) => part !== "" && part !== "index"), thirdParty: !official };
});

export const sdkSymbol = cachedWeakly((external: External): SdkSymbol | undefined => {
  const module = sdkModule(external.module);
  if (!module) return undefined;
  const path = module.path.concat(external.path[0] === "default" ? external.path.slice(1) : external.path);
  // `@pulumi/pulumi/automation` has a `Stack`, but no resources.
  if (module.package === CORE && path[0] === "automation") return undefined;
  return { package: module.package, path, thirdParty: module.thirdParty };
});

export function resourceOf(callee: External, call: Call, evaluator: Evaluator): ResourceClass | undefined {
  const symbol = sdkSymbol(callee);
  if (!symbol && !call.isNew) return undefined;
  if (!hasName(call, evaluator)) return undefined;
  if (symbol && !call.isNew && CREATING_FUNCTIONS.has([symbol.package, ...symbol.path].join("."))) {
    return { kind: "component", className: symbol.path.at(-1) ?? "" };
  }
  if (symbol && !call.isNew) return call.args.length >= 2 && !symbol.thirdParty ? readOf(symbol) : undefined;
  if (symbol && (!symbol.thirdParty || call.args.length >= 2 || call.spread)) return resourceClassOf(symbol);

  // A class from any other package is a resource when it is given a resource's options.
  const className = callee.path.at(-1) ?? callee.module;
  const hasOptions = fieldsOf(call.args[2], evaluator).given.some(({ key }) => RESOURCE_OPTION.test(key));
  return callee.module !== "" && className !== CALLED && hasOptions ? { kind: "component", className } : undefined;
}

/** A resource's first argument is its name. Widgets, builders and SDK commands take an object there, or nothing. */
function hasName({ args: [first], spread }: Call, evaluator: Evaluator): boolean {
  if (!first) return spread;
  return !surely(evaluator.evaluate(first), (value) => value.kind === "record" || value.kind === "list");
}

export function partsOf({ args, spread }: Call, { kind }: ResourceClass, evaluator: Evaluator): ConstructionParts {
  const [name, ...rest] = args;
  if (spread) return { name, inputs: UNKNOWN_FIELDS, options: UNKNOWN_FIELDS };
  const [inputs, options] = kind === "read" ? rest.slice(1) : rest;
  return { name, inputs: fieldsOf(inputs, evaluator), options: fieldsOf(options, evaluator) };
}

export function applyCallback(call: Call, evaluator: Evaluator): Expression | undefined {
  if (call.callee.kind !== "member" || call.callee.name !== "apply" || call.args.length !== 1) return undefined;
  // A function's own `apply`, or a method of that name that the program declares.
  const isOther =
    evaluator.evaluate(call.callee.object).some(isFunction) || evaluator.evaluate(call.callee).some(isFunction);
  return isOther ? undefined : call.args[0];
}

export function resultOf({ module, path }: External, call: Call, evaluator: Evaluator): readonly Value[] | undefined {
  const [first] = call.args;
  if (path.at(-1) === "mergeOptions" && sdkModule(module)?.package === CORE) {
    return [{ kind: "record", fields: [], spreads: call.spread ? [...call.args, OPAQUE] : call.args }];
  }
  const passesThrough =
    module === ""
      ? /^(Object\.freeze|Promise\.resolve)$/.test(path.join("."))
      : /^(memoize|once)$/.test(calleeName(call) ?? "");
  return first && passesThrough ? evaluator.evaluate(first) : undefined;
}
