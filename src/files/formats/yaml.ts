import type { LoadOptions, Schema, State, Type, YAMLException } from "js-yaml";
import { InputError } from "../input-error";
import { jsYaml } from "../lazy-modules";
import { LIMITS } from "../limits";
import { type Document, type TextFile, TOO_DEEP, valueAt } from "./document";
import { type Span, waiverCommentsIn } from "./yaml-comments";

/** Parses YAML as Pulumi does: the first document counts, merge keys work, and a repeated key is an error. */
export function parseYaml(source: TextFile): Document {
  const layout = new Layout(source);
  const value = load(source, layout);
  return {
    file: source.file,
    value,
    locate(...path) {
      let span: Span | undefined;
      let parent = value;
      for (const key of path) {
        span = layout.keys.get(parent)?.get(key) ?? span;
        parent = valueAt(parent, key);
      }
      return span ? source.at(span.start, span.end - span.start) : source.at(0);
    },
    waiverComments: () => waiverCommentsIn(source, layout.scalars),
  };
}

function load(source: TextFile, layout: Layout): unknown {
  const options: LoadOptions & { maxDepth: number } = {
    schema: (schema ??= createSchema()),
    // Layout enforces our limit, so the parser's own must not come first.
    maxDepth: 2 * LIMITS.dataNesting,
    listener: (event, state) => (event === "open" ? layout.open(state) : layout.close(state)),
  };
  try {
    return jsYaml().loadAll(source.text, null, options)[0] ?? undefined;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { reason = "it cannot be parsed", mark } = error as Partial<YAMLException>;
    // Some reasons end by quoting an alias or a tag, which is what an unquoted password can look like.
    const cause = reason.replace(/(?: "| !<|: ).*/s, "");
    const offset = Math.min(mark?.position ?? 0, source.text.trimEnd().length);
    throw source.error(`is not valid YAML: ${cause}`, offset);
  }
}

let schema: Schema | undefined;

/** Numbers stay text, so that version 6.10 is not 6.1. A tag that we do not know changes nothing. */
function createSchema(): Schema {
  const yaml = jsYaml();
  const { types } = yaml as unknown as { types: Record<"null" | "bool" | "merge", Type> };
  const kinds = ["scalar", "sequence", "mapping"] as const;
  return yaml.FAILSAFE_SCHEMA.extend({
    implicit: [types.null, types.bool, types.merge],
    explicit: kinds.map((kind) => new yaml.Type("", { kind, multi: true })),
  });
}

interface Node extends Span {
  end: number;
  value?: unknown;
  /** How many values it holds once its aliases are expanded. */
  size: number;
  children: Node[];
}

/** Follows the parser to learn where keys and scalars stand, and stops it at our limits. */
class Layout {
  readonly keys = new Map<unknown, Map<string, Span>>();
  readonly scalars: Span[] = [];
  private readonly sizes = new Map<unknown, number>();
  private readonly opened: Node[] = [];
  private values = 0;
  private aliased = 0;

  constructor(private readonly source: TextFile) {}

  open({ position }: State): void {
    // The innermost scalar takes up to two levels of its own.
    if (this.opened.length >= LIMITS.dataNesting + 2) throw this.source.error(TOO_DEEP, position);
    if (++this.values > LIMITS.yamlValues) {
      throw this.source.error(`has more than the limit of ${LIMITS.yamlValues} keys and values`, position);
    }
    this.opened.push({ start: position, end: position, size: 1, children: [] });
  }

  close(state: State): void {
    const node = this.opened.pop();
    if (!node) return;
    node.end = state.position;
    node.value = state.result;
    if (typeof node.value === "object" && node.value !== null) this.closeCollection(node, state.kind);
    else if (node.children.length === 0 && state.kind === "scalar") this.scalars.push(node);
    node.children = [];
    this.opened.at(-1)?.children.push(node);
  }

  private closeCollection(node: Node, kind: string | null): void {
    const known = this.sizes.get(node.value);
    if (kind === null && node.children.length === 0) {
      // An alias. One to a collection that is still open would expand for ever.
      this.aliased += known ?? Infinity;
      if (this.aliased > LIMITS.yamlAliases) {
        throw this.source.error(`has aliases that expand past the limit of ${LIMITS.yamlAliases} values`, node.end);
      }
    }
    node.size = known ?? node.children.reduce((sum, child) => sum + child.size, 1);
    if (known !== undefined) return;
    this.sizes.set(node.value, node.size);
    if (kind === "mapping" && node.children.length > 0) this.keys.set(node.value, this.keysOf(node));
  }

  private keysOf(mapping: Node): Map<string, Span> {
    const colon = /[ \t]*:/y;
    const keys = new Map<string, Span>();
    for (const child of mapping.children) {
      colon.lastIndex = child.end;
      if (typeof child.value === "string" && colon.test(this.source.text)) keys.set(child.value, child);
    }
    return keys;
  }
}
