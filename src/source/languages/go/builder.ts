import { addValue, SummaryBuilder, type Walker } from "../../builder";
import { type Binding, type Expression, type Name, newBinding, newScope } from "../../summary";
import type { Span } from "../../syntax";

/** Adds Go's rule that a local name is in scope only after its declaration, as `vpc := vpc.New(…)` relies on. */
export class GoBuilder extends SummaryBuilder {
  /** The names under which the file imports providers' SDKs. */
  readonly sdkNames = new Set<string>();
  /** What the innermost block declares. `undefined` outside functions. */
  private block?: { readonly start: number; names?: Map<string, Binding> };
  private readonly lastMention = new Map<string, number>();

  constructor(path: string, text: string, walker: Walker) {
    super(path, "go", text, true, walker);
  }

  override name(name: string, start: number): Name {
    this.lastMention.set(name, start);
    return super.name(name, start);
  }

  inBlock<T>({ start }: Span, walk: () => T): T {
    const outer = this.block;
    this.block = { start, names: undefined };
    const result = this.inScope(walk);
    this.block = outer;
    return result;
  }

  /** Declares a name from here on. If the block already has the name, this assigns to it, as `:=` does. */
  introduce(name: string, value?: Expression, type?: Expression): Binding {
    if (name === "_") return newBinding();
    if (!this.block) return this.declare(name, value, type);
    const existing = this.block.names?.get(name);
    if (existing) {
      if (value) addValue(existing, value);
      return existing;
    }
    // Opens a scope only if the block has already mentioned the name. A scope for every declaration would make lookups
    // in a long function quadratic.
    if ((this.lastMention.get(name) ?? -1) >= this.block.start) this.scope = newScope(this.scope);
    const binding = this.declare(name, value, type);
    (this.block.names ??= new Map()).set(name, binding);
    return binding;
  }
}
