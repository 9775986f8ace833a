import { matcherOf } from "../../../model/collections";
import { SummaryBuilder } from "../../builder";
import { type Expression, type FileSummary, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { declaration } from "./declarations";
import { expression } from "./expressions";
import { exportStatement, importStatement } from "./modules";
import { bindPattern } from "./patterns";

const isStatement = matcherOf(/_statement$|_declaration$|^statement_block$|_clause$|^(internal_module|import_alias)$/);

export function summarise(root: SyntaxNode, path: string, text: string): FileSummary {
  const builder = new SummaryBuilder(path, "typescript", text, false, { expression, statement });
  builder.statements(root);
  return builder.finish();
}

export function statement(node: SyntaxNode, builder: SummaryBuilder): Expression {
  if (!isStatement(node.type)) return builder.expression(node);
  builder.inStatement(node, () => walk(node, builder));
  return OPAQUE;
}

function walk(node: SyntaxNode, builder: SummaryBuilder): void {
  switch (node.type) {
    case "import_statement":
      return importStatement(node, builder);
    case "export_statement":
      return exportStatement(node, builder);
    case "return_statement":
      return builder.returns(node.firstNamed && builder.expression(node.firstNamed));
    case "statement_block":
      return builder.inScope(() => builder.statements(node));
    case "try_statement":
      return builder.attempting(node);
    case "if_statement":
    case "switch_statement":
      return builder.branching("condition", node, node.field("condition") ?? node.field("value"));
    case "while_statement":
    case "do_statement":
    case "for_statement":
      return builder.inScope(() => builder.branching("loop", node, node.field("condition")));
    case "for_in_statement":
      return builder.inScope(() => forEach(node, builder));
    case "catch_clause":
      return builder.inScope(() => {
        bindPattern(node.field("parameter"), OPAQUE, builder, (name) => builder.declare(name, OPAQUE));
        builder.statement(node.field("body"));
      });
    default:
      if (!declaration(node, builder)) builder.statements(node);
  }
}

function forEach(node: SyntaxNode, builder: SummaryBuilder): void {
  const collection = builder.expression(node.field("right"));
  const item: Expression = node.has("of")
    ? { kind: "element", of: collection }
    : { kind: "opaque", parts: [collection] };
  bindPattern(node.field("left"), item, builder, (name, value) => builder.declare(name, value));
  builder.guarded("loop", collection, () => builder.statement(node.field("body")));
}
