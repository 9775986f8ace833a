import { addTo, closure, once } from "../../model/collections";
import { CORE } from "../sdk";
import {
  argumentFor,
  type Binding,
  type Call,
  calleeName,
  type ClassSummary,
  COMPUTED_KEY,
  type Expression,
  type Field,
  type FileSummary,
  OPAQUE,
  type Parameter,
  type RecordLiteral,
} from "../summary";
import type { Value } from "../values";
import { type CallIndex, callsNamed } from "./calls";
import { mayWrite, writesBy } from "./containers";
import { holderOf, spreadsOf, type Trace } from "./trace";

/** The options through which a provider can arrive, and the arguments that hold options. */
const CARRIER = /^(parent|provider(s|Map)?|(resource)?transform(ation)?s|opts|options|\*\*)$/i;
const MERGES = /merge|composite/i;
/** The most expressions that are followed for one resource. */
const MAX_STEPS = 500;
/** Stands for a provider, and for any value that cannot be traced, since that could be one. */
const POSSIBLE_PROVIDER: readonly Expression[] = [OPAQUE];

/** Follows a resource's options through its parents and their callers, to tell whether it can get a provider. */
export class InheritedProviders {
  /** The options of the components that a function registers, by each expression and variable that holds one. */
  private readonly registered = once(() => {
    const { trace } = this;
    const rules = trace.evaluator.language.components;
    const calls = rules ? this.files.flatMap(({ functions }) => functions.flatMap((code) => code.calls)) : [];
    const options = new Map<Expression | Binding, (readonly Expression[])[]>();
    for (const registration of calls.flatMap((call) => rules?.registeredBy(call) ?? [])) {
      for (const holder of trace.wayTo(registration.object)) {
        for (const key of [holder, ...trace.bindingsOf(holder)]) addTo(options, key, registration.options);
      }
    }
    return options;
  });

  /** Whether any code adds to the providers in existing options, as `options.Providers.Add(p)` does. That is not traced. */
  private readonly addsProviders = once(() => {
    const writes = [
      ...this.files.flatMap((file) => file.writes),
      ...callsNamed(this.files, mayWrite).flatMap(writesBy),
    ];
    return writes.some(({ place, adds }) => {
      const collection = adds ? place : holderOf(place);
      return collection.kind === "member" && /^providers$/i.test(collection.name);
    });
  });

  constructor(
    private readonly trace: Trace,
    private readonly index: CallIndex,
    private readonly files: readonly FileSummary[],
  ) {}

  /** False only if everything that goes into the construction's options can be traced, and none of it is a provider. */
  mayGetProvider(construction: Call): boolean {
    if (this.addsProviders()) return true;
    const start: Expression = { kind: "list", items: this.optionsOf(construction) };
    const sources = closure<Expression>(start, (each) => this.sourcesOf(each), MAX_STEPS);
    return sources.length >= MAX_STEPS || sources.includes(OPAQUE);
  }

  private optionsOf(construction: Call): readonly Expression[] {
    const { evaluator } = this.trace;
    const resource = evaluator.resourceOf(construction);
    const options = resource && evaluator.language.partsOf(construction, resource, evaluator).options;
    if (options?.complete) return this.carriersAmong(options.given);
    return this.argumentsOf(construction, evaluator.language.leadingArguments + 1);
  }

  /** The expressions from which a provider could get into an expression's value, one step back. */
  private sourcesOf(expression: Expression): readonly Expression[] {
    const { trace } = this;
    const bindings = expression.kind === "call" ? [] : trace.bindingsOf(expression);
    const registrations = [expression, ...bindings].flatMap((key) => this.registered().get(key) ?? []);
    if (registrations.length > 0) return registrations.flat();
    if (expression.kind === "parameter") return this.passedFor(expression);
    const aliases = trace.aliasesOf(expression);
    if (aliases) return aliases;
    switch (expression.kind) {
      case "literal":
      case "text":
      case "instance":
        return [];
      case "name":
        // It is a variable that was never given a value, or else a name that nothing here declares.
        return bindings.length > 0 ? [] : POSSIBLE_PROVIDER;
      case "member":
        // A member of anything else may be a provider that a library made, such as `cluster.provider`.
        return /^(parameter|member)$/.test(expression.object.kind) ? [expression.object] : POSSIBLE_PROVIDER;
      case "list":
        return expression.items;
      case "element":
        return [expression.of];
      case "record":
        return this.sourcesOfRecord(expression);
      case "self":
        return this.optionsOfComponent(expression.class);
      case "call":
        return this.sourcesOfCall(expression);
      default:
        return POSSIBLE_PROVIDER;
    }
  }

  private passedFor(parameter: Parameter): readonly Expression[] {
    const callers = this.index.callersOf(parameter.owner);
    if (callers.length === 0) return POSSIBLE_PROVIDER;
    return callers.flatMap((call) => {
      const hidden = call.named.filter(({ key }) => key === "**").map(({ value }) => value);
      const isHidden = call.spread && !parameter.isRest && call.args.length <= parameter.index + 1;
      return isHidden ? POSSIBLE_PROVIDER : (argumentFor(call, parameter) ?? hidden);
    });
  }

  private sourcesOfRecord(record: RecordLiteral): readonly Expression[] {
    // A struct that embeds another may be a component whose registration was not found.
    const types = record.type ? this.trace.evaluator.evaluate(record.type) : [];
    if (types.some((type) => type.kind === "class" && type.bases.length > 0)) return POSSIBLE_PROVIDER;
    return [...this.carriersAmong(record.fields), ...spreadsOf(record)];
  }

  private sourcesOfCall(call: Call): readonly Expression[] {
    const { trace } = this;
    const { evaluator } = trace;
    const resource = evaluator.resourceOf(call);
    if (resource?.kind === "provider") return POSSIBLE_PROVIDER;
    if (resource?.package) return this.optionsOf(call);
    if (resource) {
      return evaluator.evaluate(call.callee).flatMap((callee) => {
        if (callee.kind === "class") return this.optionsOfComponent(callee);
        if (this.isCoreClass(callee)) return this.argumentsOf(call, evaluator.language.componentOptionsAt);
        return callee.kind === "function" ? callee.results.values : POSSIBLE_PROVIDER;
      });
    }
    const results = evaluator.evaluate(call);
    if (results.length > 0 && results.every((result) => result.kind === "record")) return results;
    const name = calleeName(call) ?? "";
    if (MERGES.test(name)) return trace.operandsOf(call);
    if (trace.coreNameOf(call) === undefined) return POSSIBLE_PROVIDER;
    // Go spells each option as a call into the core SDK.
    return this.carriersAmong(call.args.map((value) => ({ key: name, value })));
  }

  /** What a component's constructors hand to Pulumi's base class as options. */
  private optionsOfComponent(component: ClassSummary): readonly Expression[] {
    const { classes, language } = this.trace.evaluator;
    return classes.lineage(component).flatMap((summary) => {
      const outside = classes.basesOf(summary).filter(({ kind }) => kind !== "class");
      if (outside.length === 0) return [];
      const isCore = outside.some((base) => this.isCoreClass(base));
      const calls = summary.constructors.flatMap((code) => code.calls.filter(({ callee }) => callee.kind === "super"));
      return isCore && calls.length > 0
        ? calls.flatMap((call) => this.argumentsOf(call, language.componentOptionsAt))
        : POSSIBLE_PROVIDER;
    });
  }

  /**
   * Whether a value is a class of the core SDK. A bare `Stack` is too common a name to count elsewhere, but as a parent
   * it must be Pulumi's.
   */
  private isCoreClass(value: Value): boolean {
    if (value.kind !== "external") return false;
    return (
      this.trace.evaluator.language.sdkSymbol(value)?.package === CORE ||
      (value.module === "" && value.path.join() === "Stack")
    );
  }

  /** The arguments that may hold options. Some front ends keep a spread as the last argument, and others leave it out. */
  private argumentsOf({ args, named, spread }: Call, skipped: number): readonly Expression[] {
    if (spread && args.at(-1)?.kind !== "element") return POSSIBLE_PROVIDER;
    return [...args.slice(skipped), ...this.carriersAmong(named)];
  }

  private carriersAmong(fields: readonly Pick<Field, "key" | "value">[]): Expression[] {
    return fields.flatMap(({ key, value }) => {
      if (key !== COMPUTED_KEY && !CARRIER.test(key)) return [];
      // A map of providers can have any keys, so a `provider` or `providers` option is harmless only if it was never
      // given a value.
      const isGiven = ({ kind }: Expression): boolean => !/^(literal|parameter|member)$/.test(kind);
      return /^provider/i.test(key) && this.trace.originsOf(value).some(isGiven) ? POSSIBLE_PROVIDER : value;
    });
  }
}
