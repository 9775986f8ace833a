import { cachedWeakly } from "../../../model/collections";
import type { Evaluator, ResourceClass, SdkSymbol } from "../../language";
import { CORE, readOf, resourceClassOf } from "../../sdk";
import { argumentFor, type Call, type Expression, OPAQUE, type RecordLiteral, trimmed } from "../../summary";
import { CALLED, type External, isFunction, surely, type Value } from "../../values";
import { SPLAT } from "./calls";

const OFFICIAL = /^pulumi(?:verse)?_(\w+)$/;
/** As in `lbrlabs_pulumi_grafana`. */
const THIRD_PARTY = /^\w+?_pulumi_\w/;
/** Pulumi's packages that are libraries, not providers. */
const NO_PROVIDER = /^pulumi_(policy|esc|esc_sdk)$/;
/** How teams name libraries of their own, whose classes need not be resources. */
const LIBRARY = /_(utils?|utilities|helpers?|common|libs?|shared|components?|tools|extras?|core|base|modules?)$/;

/** Plain classes of old SDKs that take positional arguments, so that the first looks like a resource's name. */
const HOLDER = /Opts$|^(ImageRegistry|DockerBuild|CacheFrom)$/;
/**
 * Names of enums, which are called with one value: `InstanceType("t3.micro")`. A resource with such a name always needs
 * more arguments.
 */
const ENUM = /(Type|Types|Kind|Tier|Mode|Name|Protocol|Runtime|Region|Acl|ManagedPolicy|Status|Level|Version|Class)$/;
/** Names that come from Python or from another wildcard import, even in a file with `from pulumi_aws import *`. */
const NOT_A_PROVIDERS =
  /^(Config|Alias|TypeVar|NewType|Path|Decimal|Enum|StackReference)$|(Warning|Asset|Archive|Exit)$/;
/** The keyword that takes the resource's name, in the hand-written classes of the Kubernetes SDK. */
const OTHER_NAME_KEYWORD = new Map([
  ["Chart", "release_name"],
  ["ConfigFile", "name"],
  ["ConfigGroup", "name"],
]);
/** Libraries with an `apply` of their own. */
const OTHER_APPLY =
  /^(pandas|geopandas|polars|modin|dask|pyspark|numpy|xarray|torch|multiprocessing|celery|jsonpatch)$/;
const APPLY_PARAMETERS = new Set(["self", "func", "run_with_unknowns"]);

export const sdkSymbol = cachedWeakly(({ module, path }: External): SdkSymbol | undefined => {
  if (!module.includes(CORE)) return undefined;
  const [root = "", ...submodules] = module.split(".");
  const way = [...submodules, ...path];
  // `pulumi.automation` has a `Stack`, but no resources.
  if (root === CORE) return way[0] === "automation" ? undefined : { package: CORE, path: way };
  if (!root.includes(CORE) || NO_PROVIDER.test(root)) return undefined;
  const official = !LIBRARY.test(root) && OFFICIAL.exec(root)?.[1];
  if (official) return { package: official.replaceAll("_", "-"), path: way };
  const mayBeResource =
    (THIRD_PARTY.test(root) && !LIBRARY.test(root)) || /(Resource|Component)$/.test(way.at(-1) ?? "");
  return mayBeResource ? { package: root, path: way, thirdParty: true } : undefined;
});

export function resourceOf(callee: External, call: Call, evaluator: Evaluator): ResourceClass | undefined {
  const className = callee.path.at(-1) ?? "";
  if (callee.module === "" || callee.path.includes(CALLED) || !/^([A-Z]|get$)/.test(className)) return undefined;
  const symbol = sdkSymbol(callee);
  if (symbol?.package === CORE) return resourceClassOf(symbol);
  if (!hasName(call, className, evaluator)) return undefined;
  if (!symbol) {
    // A class from any other package is a resource when it is given a resource's options.
    return className !== "get" && isGivenOptions(call, evaluator) ? { kind: "component", className } : undefined;
  }

  const hasMore = call.args.length + call.named.length > 1 || isSpread(call);
  if (className === "get") return hasMore ? readOf(symbol) : undefined;
  if (HOLDER.test(className) || (!hasMore && (symbol.thirdParty || ENUM.test(className)))) return undefined;
  const isStray = callee.guessed && callee.path.length === 1 && NOT_A_PROVIDERS.test(className);
  return isStray ? undefined : resourceClassOf(symbol);
}

/** The argument that names an instance of a provider's class. */
export function nameArgument(call: Call, className: string): Expression | undefined {
  const other = OTHER_NAME_KEYWORD.get(className);
  return argumentFor(call, { index: 0, name: "resource_name" }) ?? (other ? keyword(call, other) : undefined);
}

export function keyword({ named }: Call, name: string): Expression | undefined {
  return named.find(({ key }) => key === name)?.value;
}

function isSpread(call: Call): boolean {
  return call.spread || keyword(call, SPLAT) !== undefined;
}

/** A construction has a name, by position or as `resource_name`. The classes that only hold values have none. */
function hasName(call: Call, className: string, evaluator: Evaluator): boolean {
  const name = nameArgument(call, className);
  if (!name) return isSpread(call) || keyword(call, "opts") !== undefined;
  return !surely(evaluator.evaluate(name), ({ kind }) => kind === "record" || kind === "list");
}

/** What `ResourceOptions(…)` gives. */
interface ResourceOptions extends RecordLiteral {
  readonly isOptions: true;
}

export function isResourceOptions(value: Value): boolean {
  return value.kind === "record" && "isOptions" in value;
}

function isGivenOptions(call: Call, evaluator: Evaluator): boolean {
  const options = keyword(call, "opts");
  return !!options && evaluator.evaluate(options).some(isResourceOptions);
}

export function applyCallback(call: Call, evaluator: Evaluator): Expression | undefined {
  const { callee, args, named } = call;
  if (callee.kind !== "member" || callee.name !== "apply") return undefined;
  if (args.length > 3 || named.some(({ key }) => !APPLY_PARAMETERS.has(key))) return undefined;
  const receivers = evaluator.evaluate(callee.object);
  const isOther = (value: Value): boolean =>
    value.kind === "module" || (value.kind === "external" && OTHER_APPLY.test(value.module.split(".")[0] ?? ""));
  // A method of that name that the program declares.
  if (receivers.some(isOther) || evaluator.evaluate(callee).some(isFunction)) return undefined;
  const isUnbound = receivers.some((value) => value.kind === "external" && value.path.at(-1) === "Output");
  return argumentFor(call, { index: isUnbound ? 1 : 0, name: "func" });
}

const recordMadeBy = cachedWeakly(({ package: from, path }: SdkSymbol) => {
  const name = path.slice(path.at(-1) === "merge" ? -2 : -1).join(".");
  if (from === CORE && name === "ResourceOptions") return "options";
  if (from === CORE && name === "ResourceOptions.merge") return "merged options";
  return /Args(Dict)?$/.test(name) ? "arguments" : undefined;
});

const dottedName = cachedWeakly(({ module, path }: External) => [module, ...path].filter(Boolean).join("."));

export function resultOf(callee: External, call: Call, evaluator: Evaluator): readonly Value[] | undefined {
  const { args, start, end } = call;
  const symbol = sdkSymbol(callee);
  if (symbol) {
    const made = recordMadeBy(symbol);
    if (!made) return undefined;
    const { fields, spreads } =
      made === "merged options"
        ? { fields: [], spreads: [...args, ...call.named.map(({ value }) => value)] }
        : recordOf(call, args.length > 0 ? [OPAQUE] : []);
    const record: RecordLiteral | ResourceOptions =
      made === "arguments" ? { kind: "record", fields, spreads } : { kind: "record", fields, spreads, isOptions: true };
    return [record];
  }
  switch (dottedName(callee)) {
    case "dict":
    case "types.SimpleNamespace":
      return [recordOf(call, args)];
    case "str":
    case "repr":
    case "format":
      return [{ kind: "text", start, end, parts: args.slice(0, 1) }];
    case "string.Template.().substitute":
    case "string.Template.().safe_substitute":
      return [{ kind: "text", start, end, parts: call.named.map(({ value }) => value) }];
    case "typing.cast":
      return evaluator.union([args[1] ?? OPAQUE, { kind: "instance", type: ownClass(args[0], evaluator) }]);
    case "staticmethod":
    case "functools.cache":
    case "functools.lru_cache.()":
    case "functools.wraps.()":
      return evaluator.evaluate(args[0] ?? OPAQUE);
    default:
      return undefined;
  }
}

/** A cast to one of the program's classes tells which methods a value has. A cast to an Output proves nothing. */
function ownClass(type: Expression | undefined, evaluator: Evaluator): Expression {
  return evaluator.evaluate(type ?? OPAQUE).find((value) => value.kind === "class") ?? OPAQUE;
}

/** A call's keyword arguments as a record. */
export function recordOf({ named, spread }: Call, more: readonly Expression[]): RecordLiteral {
  const splats = named.filter(({ key }) => key === SPLAT).map(({ value }) => value);
  if (splats.length === 0 && !spread) return { kind: "record", fields: named, spreads: trimmed(more) };
  const fields = named.filter(({ key }) => key !== SPLAT);
  return { kind: "record", fields, spreads: [...more, ...splats, ...(spread ? [OPAQUE] : [])] };
}
