import { addTo, cached, cachedWeakly, closure } from "../../model/collections";
import { camelCase } from "../fields";
import {
  type Call,
  calleeName,
  type Expression,
  type Field,
  type FileSummary,
  type FunctionSummary,
  guardsFrom,
  type Write,
} from "../summary";
import { isSwitch } from "./provenance";
import { holderOf, lastWordOf, spreadsOf, stringOf, type Trace } from "./trace";

const PROVIDER_KEY = /^(set)?provider(s|map)?$/i;
const OPTIONS_KEY = /^(get)?(opts|options)$/i;
const RESULT = /^(ResourceTransform(ation)?)?Result$/;
/** Calls whose result holds what their arguments hold. */
const MERGES =
  /merge|composite|assign|copy|clone|replace|^(dict|of|ofNullable|resolve|fromResult|completedFuture|builder|build)$/i;
const ONLY_READS = /log|print|debug|info|warn|write|stringify|dumps|^(isinstance|hasattr|getattr|str|repr|vars|type)$/i;
/** Stands for any package. */
export const ANY = "*";

/**
 * What some transforms do to a package's resources: give each a provider, give none, or something that cannot be
 * determined.
 */
export type Effect = "gives" | "leaves" | "unsure";

/** Tells, package by package, whether a transformation or transform puts a provider into a resource's options. */
export class TransformEffects {
  /**
   * The transform functions, which the SDK calls with a resource. A provider that they read from their parameter was
   * already the resource's.
   */
  private readonly roots = new Set<FunctionSummary>();

  constructor(private readonly trace: Trace) {}

  /** The effect of a transform, or of a list of them, on each package. */
  readonly effectOf = cached((transform: Expression) => {
    const leaves = this.leavesOf(transform).filter(({ kind }) => kind !== "literal" && kind !== "instance");
    const functions = leaves.filter((leaf) => leaf.kind === "function");
    for (const root of functions) this.roots.add(root);
    const code = functions.map((root) => this.codeRunBy(root));
    const given = code.map((each) => this.packagesGivenBy(each));
    const isOutOfSight = functions.length < leaves.length || given.some((packages) => packages.has(ANY));
    return cached((pulumiPackage: string): Effect => {
      const givers = code.filter((_, position) => given[position]?.has(pulumiPackage));
      if (pulumiPackage === ANY && given.some(({ size }) => size > 0)) return "unsure";
      if (givers.some((each) => !this.isChoosy(each, pulumiPackage))) return "gives";
      return isOutOfSight || givers.length > 0 ? "unsure" : "leaves";
    });
  });

  /** The origins of a value or, if it is a collection, of its items. */
  private leavesOf(expression: Expression): Expression[] {
    const isCollection = ({ kind }: Expression): boolean => kind === "list" || kind === "record";
    return this.trace.sourcesOf(expression, (origin) => !isCollection(origin)).filter((each) => !isCollection(each));
  }

  /** A transform, and the functions to which it hands the resource that it was given. */
  private codeRunBy(root: FunctionSummary): readonly FunctionSummary[] {
    return closure(root, ({ calls }) =>
      calls.filter((call) => this.handsOnResource(call)).flatMap((call) => this.calleesOf(call)),
    );
  }

  private calleesOf(call: Call): FunctionSummary[] {
    const declared = this.trace.functionsCalledBy(call);
    return declared.length > 0
      ? declared
      : this.trace.originsOf(call.callee).filter((each) => each.kind === "function");
  }

  private handsOnResource({ args, named }: Call): boolean {
    return [...args, ...named.map(({ value }) => value)].some((argument) => this.isResourceOrOptions(argument));
  }

  /** The packages whose providers a transform's code puts into the options. The first function is the transform. */
  private packagesGivenBy(code: readonly FunctionSummary[]): Set<string> {
    const options = new Set(code[0]?.results.values);
    const providers: Expression[] = [];
    const take = ({ key, value }: Pick<Field, "key" | "value">): void => {
      if (PROVIDER_KEY.test(camelCase(key)) || /^parent$/i.test(key)) providers.push(value);
      else if (OPTIONS_KEY.test(key) || key === "**") options.add(value);
    };
    let isOutOfSight = false;

    for (const each of code) {
      for (const { place, value } of writesOf(each)) {
        const holder = holderOf(place);
        if (PROVIDER_KEY.test(lastWordOf(holder))) providers.push(value);
        else if (this.isResourceOrOptions(holder)) take({ key: lastWordOf(place) || "provider", value });
      }
      for (const call of each.calls) {
        const { callee, args } = call;
        const [, key, value] = args;
        if (callee.kind === "member" && PROVIDER_KEY.test(lastWordOf(callee.object))) providers.push(...args.slice(-1));
        else if (!this.handsOnResource(call) || this.calleesOf(call).length > 0) continue;
        else if (calleeName(call) === "setattr" && value) take({ key: stringOf(key) ?? "provider", value });
        else if (!ONLY_READS.test(calleeName(call) ?? "")) options.add(call);
      }
    }

    // The set grows while it is walked.
    for (const expression of options) {
      for (const origin of this.trace.originsOf(expression)) {
        if (origin.kind === "literal" || this.isHandedIn(origin)) continue;
        const inside = this.contentOf(origin);
        isOutOfSight ||= !inside;
        inside?.fields.forEach(take);
        for (const each of inside?.merged ?? []) options.add(each);
      }
    }
    return new Set([...providers.flatMap((each) => this.packagesOf(each)), ...(isOutOfSight ? [ANY] : [])]);
  }

  /** What a transform's result, or options in it, are made of. `undefined` if that is unknown. */
  private contentOf(
    origin: Expression,
  ): { fields: readonly Pick<Field, "key" | "value">[]; merged: readonly Expression[] } | undefined {
    if (origin.kind === "record") return { fields: origin.fields, merged: spreadsOf(origin) };
    if (origin.kind === "list") return { fields: [], merged: origin.items };
    if (origin.kind !== "call") return undefined;
    const name = calleeName(origin) ?? "";
    const receiver = this.trace.receiverOf(origin);
    const base = receiver ? [receiver] : [];
    // C#'s `new(args.Args, options)` names no class.
    if (RESULT.test(name) || (origin.isNew && !name)) return { fields: origin.named, merged: origin.args.slice(1) };
    if (MERGES.test(name)) return { fields: origin.named, merged: [...base, ...origin.args] };
    if (name === "empty") return { fields: [], merged: [] };
    // Go spells each option as a call, and so does a builder.
    const isOption = this.trace.coreNameOf(origin) !== undefined || receiver !== undefined;
    const fields = [...origin.named, ...origin.args.map((value) => ({ key: name, value }))];
    return isOption ? { fields, merged: base } : undefined;
  }

  private packagesOf(provider: Expression): string[] {
    const { evaluator } = this.trace;
    return this.leavesOf(provider).flatMap((origin) => {
      if (origin.kind === "literal" || origin.kind === "instance" || this.isHandedIn(origin)) return [];
      const made = origin.kind === "member" && origin.name === "provider" ? origin.object : origin;
      const resource = made.kind === "call" ? evaluator.resourceOf(made) : undefined;
      if (made !== origin) return resource?.package === "eks" ? "kubernetes" : ANY;
      if (made.kind !== "call" || resource?.kind !== "provider") return ANY;
      // A third party's provider serves only its own package. One of the program's own classes could extend any
      // package's provider.
      return resource.package ?? (evaluator.evaluate(made.callee).some(({ kind }) => kind !== "external") ? ANY : []);
    });
  }

  /** Whether a transform picks among a package's resources: by their type or name, or by config. */
  private isChoosy(code: readonly FunctionSummary[], pulumiPackage: string): boolean {
    const conditions = code.flatMap((each) => [
      ...[...each.calls, ...writesOf(each), each.results].flatMap(({ guard }) => guardsFrom(guard)).map(({ on }) => on),
      ...each.results.values.flatMap((value) => (value.kind === "either" ? (value.on ?? []) : [])),
    ]);
    const isNarrow = (origin: Expression): boolean =>
      this.isHandedIn(origin)
        ? /^(get)?(name|props|args)$/i.test(lastWordOf(origin))
        : new RegExp(`^${pulumiPackage}:\\w`).test(stringOf(origin) ?? "");
    return [...new Set(conditions)].some((condition) => {
      const sources = this.trace.sourcesOf(condition, (origin) => this.isHandedIn(origin));
      return (
        sources.some(isNarrow) || (!sources.some((each) => this.isHandedIn(each)) && isSwitch(condition, this.trace))
      );
    });
  }

  /** Whether an expression can be what the SDK hands a transform, or the options in that. */
  private isResourceOrOptions(expression: Expression): boolean {
    return this.trace
      .originsOf(expression)
      .some(
        (origin) =>
          (this.isHandedIn(origin) && (origin.kind === "parameter" || OPTIONS_KEY.test(lastWordOf(origin)))) ||
          (origin.kind === "call" && MERGES.test(calleeName(origin) ?? "") && this.copiesOptions(origin)),
      );
  }

  private copiesOptions(call: Call): boolean {
    return this.trace
      .operandsOf(call)
      .flatMap((operand) => this.trace.originsOf(operand))
      .some((origin) => this.isHandedIn(origin) && OPTIONS_KEY.test(lastWordOf(origin)));
  }

  /** Whether an origin is a transform's parameter, or a part of it. */
  private isHandedIn(origin: Expression, depth = 0): boolean {
    if (origin.kind === "parameter") return this.roots.has(origin.owner);
    const isGetter = origin.kind === "call" && origin.args.length + origin.named.length === 0;
    const isPart = isGetter || origin.kind === "member" || origin.kind === "element" || origin.kind === "opaque";
    const [whole, ...others] = isPart && depth < 4 ? this.trace.partsOf(origin) : [];
    if (!whole || others.length > 0) return false;
    return this.trace.originsOf(whole).some((each) => this.isHandedIn(each, depth + 1));
  }
}

export function writesOf(code: FunctionSummary): Write[] {
  return writesByOwner(code.file).get(code) ?? [];
}

const writesByOwner = cachedWeakly(({ writes }: FileSummary) => {
  const byOwner = new Map<FunctionSummary | undefined, Write[]>();
  for (const write of writes) addTo(byOwner, write.owner, write);
  return byOwner;
});
