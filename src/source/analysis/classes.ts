import { addTo, cached, closure } from "../../model/collections";
import type { ClassHierarchy, Evaluator, ResourceClass } from "../language";
import { shownName } from "../literal-names";
import { resourceClassOf } from "../sdk";
import type { Binding, ClassSummary, Expression, FileSummary, FunctionSummary } from "../summary";
import type { Instance, Value } from "../values";

type Receiver = ClassSummary | Instance;

/** Further bases are left out, so that a long chain of classes does not take quadratic time. */
const MAX_LINEAGE = 100;

/** What follows from inheritance: members, constructors, and which classes are resources. */
export class Classes implements ClassHierarchy {
  private subclassIndex?: Map<ClassSummary, ClassSummary[]>;

  readonly lineage = cached((start: ClassSummary): readonly ClassSummary[] =>
    closure(start, (each) => this.basesOf(each).filter((base) => base.kind === "class"), MAX_LINEAGE),
  );

  readonly resourceClass = cached((summary: ClassSummary): ResourceClass | undefined => {
    for (const base of this.allBasesOf(summary)) {
      if (base.kind !== "external") continue;
      const symbol = this.evaluator.language.sdkSymbol(base);
      const resource = symbol && resourceClassOf(symbol);
      // An unknown base class need not come from the provider whose namespace is imported with a wildcard. The guess is
      // accepted only if the file also mentions the matching `…Args` class.
      const isDoubtful = base.guessed && resource?.kind === "resource" && !namesArgsOf(summary, resource.className);
      if (!resource || isDoubtful) continue;
      return {
        kind: resource.kind === "provider" ? "provider" : "component",
        className: shownName(summary) ?? "class",
      };
    }
    return undefined;
  });

  constructor(
    private readonly evaluator: Evaluator,
    private readonly files: readonly FileSummary[],
  ) {}

  /** Whether a class has more bases than are followed. */
  isTooDeep(summary: ClassSummary): boolean {
    return this.lineage(summary).length >= MAX_LINEAGE;
  }

  basesOf({ bases }: ClassSummary): readonly Value[] {
    return bases.flatMap((base) => this.evaluator.evaluate(base));
  }

  /** The bases of a class, and theirs. */
  allBasesOf(summary: ClassSummary): readonly Value[] {
    return this.lineage(summary).flatMap((each) => this.basesOf(each));
  }

  /** Whether a member that a resource class does not declare is an Output that it inherits from an SDK's class. */
  inheritsOutput(summary: ClassSummary, name: string): boolean {
    if (!/^(urn|id)$/i.test(name) || !this.resourceClass(summary)) return false;
    const bases = this.allBasesOf(summary);
    const isComponent = bases.some((base) => base.kind === "external" && base.path.at(-1) === "ComponentResource");
    return !isComponent || name.toLowerCase() === "urn";
  }

  member(receiver: Receiver, name: string): readonly Value[] | undefined {
    const bindings = this.bindings(receiver, name);
    if (bindings.length === 0) return undefined;
    const values = bindings.flatMap((binding) => this.evaluator.valuesOf(binding));
    return values.flatMap((value) => (isGetter(value) ? this.evaluator.valuesOf(value.results) : [value]));
  }

  getters(receiver: Receiver, name: string): readonly FunctionSummary[] {
    return this.bindings(receiver, name).flatMap((binding) => binding.values.filter(isGetter));
  }

  bindings(receiver: Receiver, name: string): Binding[] {
    const summary = receiver.kind === "class" ? receiver : receiver.class;
    const nearest = this.lineage(summary)
      .find(({ members }) => members.has(name))
      ?.members.get(name);
    const bindings = nearest ? [nearest] : [];
    if (receiver.kind !== "object" || !receiver.orSubclass) return bindings;
    for (const { members } of this.descendantsOf(summary)) {
      const overriding = members.get(name);
      if (overriding) bindings.push(overriding);
    }
    return bindings;
  }

  private descendantsOf(summary: ClassSummary): readonly ClassSummary[] {
    const index = this.subclassIndex ?? this.indexSubclasses();
    return index.has(summary) ? closure(summary, (each) => index.get(each) ?? []).slice(1) : [];
  }

  private indexSubclasses(): Map<ClassSummary, ClassSummary[]> {
    const index = (this.subclassIndex = new Map<ClassSummary, ClassSummary[]>());
    for (const subclass of this.files.flatMap((file) => file.classes)) {
      for (const base of this.basesOf(subclass)) {
        if (base.kind === "class") addTo(index, base, subclass);
      }
    }
    return index;
  }
}

function namesArgsOf({ file }: ClassSummary, className: string): boolean {
  return file.text.split(/\W+/).includes(`${className}Args`);
}

function isGetter(value: Value | Expression): value is FunctionSummary {
  return value.kind === "function" && value.isGetter === true;
}
