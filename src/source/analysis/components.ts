import type { Evaluator } from "../language";
import { shownName } from "../literal-names";
import { calleeName, type ClassSummary, type FunctionSummary } from "../summary";
import type { CallIndex } from "./calls";

/** How many helpers deep a constructor is followed. */
const MAX_DEPTH = 12;

/** Tells which code runs only while a component is being constructed. */
export class Components {
  private readonly known = new Map<FunctionSummary, string | undefined>();

  constructor(
    private readonly evaluator: Evaluator,
    private readonly index: CallIndex,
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
    if (this.evaluator.language.id === "go") {
      // A function that neither is named as a constructor nor hands on options may be the whole program.
      const registration = code.calls.find((call) => calleeName(call)?.startsWith("RegisterComponentResource"));
      return registration && (registration.spread || /^new/i.test(name ?? "")) ? name : undefined;
    }
    // Node's base class calls `initialize`.
    const isConstructor = owner?.constructors.includes(code) || name === "initialize";
    return owner && isConstructor && this.isComponent(owner) ? (shownName(owner) ?? "class") : undefined;
  }

  /** The component whose constructor is the code, or has it as a callback, or as a helper that only components use. */
  around(code: FunctionSummary, depth = 0): string | undefined {
    if (this.known.has(code) || depth > MAX_DEPTH) return this.known.get(code);
    this.known.set(code, undefined);
    const component = this.constructedBy(code) ?? this.aroundUsersOf(code, depth + 1);
    this.known.set(code, component);
    return component;
  }

  private aroundUsersOf(code: FunctionSummary, depth: number): string | undefined {
    // What is made once and shared belongs to none of its users.
    if (!code.parent || code.runsOnce) return undefined;
    const isCallback = code.name === undefined && code.parent.parent !== undefined;
    const users = isCallback ? [code.parent] : this.index.usersOf(code).filter((user) => user !== code);
    const components = users.map((user) => this.around(user, depth));
    return components.includes(undefined) ? undefined : components[0];
  }
}
