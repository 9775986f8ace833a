import { cached, once } from "../../model/collections";
import type { Fields, ResourceClass } from "../language";
import {
  type Call,
  calleeName,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  guardsFrom,
  OPAQUE,
  type RecordLiteral,
} from "../summary";
import { isSwitch } from "./provenance";
import { holderOf, lastWordOf, type Trace } from "./trace";
import { ANY, type Effect, TransformEffects, writesOf } from "./transform-effects";

const REGISTERS = /^register_?(stack|resource)_?transform(ation)?$/i;
/** The stack option that sets transforms in .NET and Java. Resources have an option of the same name. */
const STACK_OPTION = /^resourceTransform(ation)?s$/i;
const TRANSFORMS = /(stack|resource)_?transform/i;
const OWN_OPTION = /^transform(ation)?s$/;
const SETS_PROVIDER = /^(providers?|parent)$/;

interface Use {
  readonly effect: Effect;
  readonly at: Call;
}

/** Finds the transformations and transforms that apply to a resource, and tells whether they give it a provider. */
export class Transforms {
  private readonly effects: TransformEffects;

  constructor(
    private readonly trace: Trace,
    private readonly program: readonly FileSummary[],
    private readonly isLive: (code: FunctionSummary) => boolean,
  ) {
    this.effects = new TransformEffects(trace);
  }

  /**
   * Whether anything gives a construction an explicit provider. If the effect is "unsure", `at` is the call that adds
   * the transform.
   */
  providerUseOf(at: Call, { kind, package: pulumiPackage }: ResourceClass, options: Fields): Use {
    const mayHaveOne = !options.complete || options.given.some(({ key }) => SETS_PROVIDER.test(key));
    if (kind !== "resource" || !pulumiPackage || mayHaveOne) return { effect: "gives", at };
    const own = options.given
      .filter(({ key }) => OWN_OPTION.test(key))
      .map(({ value }) => ({ effect: this.effects.effectOf(value)(pulumiPackage), at }));
    return strongest([...own, this.stackUseOf(pulumiPackage)]) ?? { effect: "leaves", at };
  }

  /**
   * Whether a transform of the whole stack can give a package's resources a provider. With no argument, any package
   * counts.
   */
  mayGiveProvider(pulumiPackage = ANY): boolean {
    return this.stackUseOf(pulumiPackage) !== undefined;
  }

  private readonly stackUseOf = cached((pulumiPackage: string) =>
    strongest(
      this.ofStack().map(({ transform, at }) => {
        const effect = this.effects.effectOf(transform)(pulumiPackage);
        // A `try` or an error check is recorded as `OPAQUE`, and does not count as a condition.
        const isOnlyInSomeStacks =
          effect === "gives" && guardsFrom(at.guard).some(({ on }) => on !== OPAQUE && isSwitch(on, this.trace));
        return { effect: isOnlyInSomeStacks ? "unsure" : effect, at };
      }),
    ),
  );

  private readonly ofStack = once(() =>
    this.program
      .filter(mayTransformStack)
      .flatMap(({ functions }) => functions.filter(this.isLive))
      .flatMap((code) => this.registeredIn(code)),
  );

  private registeredIn(code: FunctionSummary): { transform: Expression; at: Call }[] {
    const { calls } = code;
    const found = calls.flatMap((at) => this.registeredBy(at).map((transform) => ({ transform, at })));
    const [at] = calls;
    const assigned = writesOf(code).filter(({ place }) => STACK_OPTION.test(lastWordOf(place)));
    return at ? [...found, ...assigned.map(({ value }) => ({ transform: value, at }))] : found;
  }

  private registeredBy(call: Call): Expression[] {
    const { trace } = this;
    if (trace.evaluator.resourceOf(call)) return [];
    const given = [...call.args, ...call.named.map(({ value }) => value)];
    const name = trace.coreNameOf(call)?.split(".").at(-1) ?? calleeName(call) ?? "";
    if (REGISTERS.test(name) || STACK_OPTION.test(lastWordOf(holderOf(call.callee)))) return given;
    // As in `transforms.forEach(registerStackTransformation)`.
    const register = given.find((each) => each.kind !== "call" && REGISTERS.test(lastWordOf(each)));
    return register ? trace.operandsOf(call).filter((each) => each !== register) : given.flatMap(this.stackOptionsIn);
  }

  private readonly stackOptionsIn = (argument: Expression): Expression[] =>
    this.trace.evaluator
      .evaluate(argument)
      .flatMap((value) => (value.kind === "record" && !isOfResource(value) ? value.fields : []))
      .filter(({ key }) => STACK_OPTION.test(key))
      .map(({ value }) => value);
}

/** Whether typed options are those of one resource. */
function isOfResource(options: RecordLiteral): boolean {
  return "typeName" in options && /ResourceOptions$/.test(String(options.typeName));
}

/**
 * The first use that gives a provider, or else the first unsure one. `undefined` if all leave the resource unchanged.
 */
function strongest(uses: readonly (Use | undefined)[]): Use | undefined {
  return uses.find((use) => use?.effect === "gives") ?? uses.find((use) => use?.effect === "unsure");
}

export function mayTransformStack({ text }: FileSummary): boolean {
  return TRANSFORMS.test(text);
}
