import { once } from "../../model/collections";
import type { StrayChild } from "../../model/source";
import type { Evaluator } from "../language";
import { shownName } from "../literal-names";
import type { ClassSummary, FileSummary, FunctionSummary } from "../summary";
import type { CallIndex } from "./calls";

/** How many helpers deep a component's code is followed. */
const MAX_DEPTH = 12;

/**
 * Finds the code that runs only for a component: its constructor, its methods, and the helpers that only those call.
 */
export class Components {
  private readonly known = new Map<FunctionSummary, string | undefined>();

  private readonly mentionedNames = once(() => {
    const functions = this.files.flatMap((file) => file.functions);
    return new Set(functions.flatMap(({ mentions }) => mentions.map(({ name }) => name)));
  });

  constructor(
    private readonly evaluator: Evaluator,
    private readonly index: CallIndex,
    private readonly files: readonly FileSummary[],
  ) {}

  isComponent(summary: ClassSummary): boolean {
    const { classes } = this.evaluator;
    const bases = classes.resourceClass(summary)
      ? classes.lineage(summary).flatMap((each) => classes.basesOf(each))
      : [];
    return bases.some((base) => base.kind === "external" && base.path.at(-1) === "ComponentResource");
  }

  /** The name of the component that a function constructs. */
  constructedBy(code: FunctionSummary): string | undefined {
    const { owner, name } = code;
    const rules = this.evaluator.language.components;
    if (rules) return rules.isConstructor(code) ? name : undefined;
    // Node's base class calls `initialize`.
    const isConstructor = owner?.constructors.includes(code) || name === "initialize";
    return owner && isConstructor && this.isComponent(owner) ? nameOf(owner) : undefined;
  }

  /**
   * The component that a function runs for, and whether the function can refer to the component's instance, as with
   * `this`.
   */
  placeOf(code: FunctionSummary): Pick<StrayChild, "component" | "canNameComponent" | "helper"> | undefined {
    const component = this.around(code, 0);
    if (component === undefined) return undefined;
    const nesting = nestingOf(code);
    const own = nesting.findIndex((each) => this.ownerOf(each) !== undefined);
    const method = nesting[own];
    if (method && this.isUnusedMethod(method)) return undefined;
    if (method && !nesting.slice(0, own + 1).some(({ hasNoSelf }) => hasNoSelf)) {
      return { component, canNameComponent: true };
    }
    const helper = nesting.find((each) => each.name !== undefined && this.constructedBy(each) === undefined);
    return { component, canNameComponent: false, helper: helper && shownName(helper) };
  }

  /** The component whose constructor or instance method a function is. */
  private ownerOf(code: FunctionSummary): string | undefined {
    return this.constructedBy(code) ?? (code.owner && this.isMethod(code, code.owner) ? nameOf(code.owner) : undefined);
  }

  private isMethod(code: FunctionSummary, owner: ClassSummary): boolean {
    const rules = this.evaluator.language.components;
    if (rules) return rules.isMethod(code, this.evaluator);
    const isMember = owner.members.get(code.name ?? "")?.values.includes(code) ?? false;
    return isMember && !code.hasNoSelf && this.isComponent(owner);
  }

  private isUnusedMethod(code: FunctionSummary): boolean {
    if (this.constructedBy(code) !== undefined || this.index.usersOf(code).length > 0) return false;
    return !this.mentionedNames().has(code.name ?? "");
  }

  private around(code: FunctionSummary, depth: number): string | undefined {
    if (this.known.has(code) || depth > MAX_DEPTH) return this.known.get(code);
    this.known.set(code, undefined);
    const component = this.ownerOf(code) ?? this.aroundUsersOf(code, depth + 1);
    this.known.set(code, component);
    return component;
  }

  private aroundUsersOf(code: FunctionSummary, depth: number): string | undefined {
    // Top-level code and cached results are shared, so they belong to no one component.
    if (!code.parent || code.runsOnce) return undefined;
    const isCallback = code.name === undefined && code.parent.parent !== undefined;
    const users = isCallback ? [code.parent] : this.index.usersOf(code).filter((user) => user !== code);
    const components = users.map((user) => this.around(user, depth));
    return components.includes(undefined) ? undefined : components[0];
  }
}

function nameOf(component: ClassSummary): string {
  return shownName(component) ?? "class";
}

/** A function and those that it is written in, innermost first, as far as they belong to the same class. */
function nestingOf(code: FunctionSummary): FunctionSummary[] {
  const nesting: FunctionSummary[] = [];
  for (let each: FunctionSummary | undefined = code; each && each.owner === code.owner; each = each.parent) {
    nesting.push(each);
  }
  return nesting;
}
