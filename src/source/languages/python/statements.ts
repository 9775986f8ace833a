import { basename } from "node:path";
import { matcherOf } from "../../../model/collections";
import { SummaryBuilder } from "../../builder";
import { bindingIn, declarationOf, type Expression, type FileSummary, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { definition } from "./declarations";
import { expression } from "./expressions";
import { importStatement, withoutLoading } from "./imports";
import { noteSearchPath } from "./search-path";
import { bindCaptures, bindTarget, loopOver } from "./targets";
import { typeOf } from "./types";

const TYPE_CHECKING = /^(\w+\.)?TYPE_CHECKING$/;
const RUN_AS_SCRIPT = /^__name__\s*==\s*["']__main__["']$/;

const isStatement = matcherOf(/_statement$|_definition$|_clause$|^block$/);

export function summarise(root: SyntaxNode, path: string, text: string): FileSummary {
  const builder = new SummaryBuilder(path, "python", text, true, { expression, statement });
  builder.statements(root);
  const file = builder.finish();
  noteSearchPath(root, file);
  // `globals()[name]()` can call anything that the file declares.
  if (
    file.functions.some(({ calls }) => calls.some(({ callee }) => callee.kind === "name" && callee.name === "globals"))
  ) {
    for (const declaration of [...file.functions, ...file.classes]) declaration.runsUnnamed = true;
  }
  return file;
}

export function statement(node: SyntaxNode, builder: SummaryBuilder): Expression {
  if (!isStatement(node.type)) return builder.expression(node);
  builder.inStatement(node, () => walk(node, builder));
  return OPAQUE;
}

function walk(node: SyntaxNode, builder: SummaryBuilder): void {
  switch (node.type) {
    case "import_statement":
    case "import_from_statement":
      return importStatement(node, builder);
    case "function_definition":
    case "class_definition":
    case "decorated_definition":
      return definition(node, builder);
    case "return_statement":
      return builder.returns(node.firstNamed && builder.expression(node.firstNamed));
    case "try_statement":
      return builder.attempting(node);
    case "if_statement":
      return ifStatement(node, builder);
    case "elif_clause":
    case "match_statement":
      return builder.branching("condition", node, node.field("condition") ?? node.field("subject"));
    case "while_statement":
      return builder.branching("loop", node, node.field("condition"));
    case "case_clause":
      return node.namedChildren.forEach((child) => {
        if (child.type === "case_pattern") bindCaptures(child, builder);
        else statement(child, builder);
      });
    case "for_statement":
      return loopOver(node, builder, () => {
        for (const child of node.namedChildren) {
          if (child.role !== "left" && child.role !== "right") statement(child, builder);
        }
      });
    case "global_statement":
    case "nonlocal_statement":
      return node.namedChildren.forEach(({ text }) => share(text, node.type === "global_statement", builder));
    case "type_alias_statement":
      return bindTarget(node.field("left")?.firstNamed, typeOf(node.field("right"), builder) ?? OPAQUE, builder);
    case "future_import_statement":
      return;
    default:
      return builder.statements(node);
  }
}

function ifStatement(node: SyntaxNode, builder: SummaryBuilder): void {
  const condition = node.field("condition");
  const body = node.field("consequence");
  const test = condition?.text ?? "";
  if (TYPE_CHECKING.test(test)) {
    withoutLoading(builder, () => builder.statements(body));
  } else if (RUN_AS_SCRIPT.test(test) && !builder.function.parent && basename(builder.file.path) !== "__main__.py") {
    scriptOnly(node, builder, () => builder.statements(body));
  } else {
    return builder.branching("condition", node, condition);
  }
  for (const child of node.namedChildren) if (child !== condition && child !== body) statement(child, builder);
}

/**
 * Models `if __name__ == "__main__":` as a function that no other file names, since it runs only if the file is the
 * entry point.
 */
function scriptOnly(node: SyntaxNode, builder: SummaryBuilder, walkBody: () => void): void {
  const { scope } = builder;
  const code = builder.inFunction(node, undefined, () => {
    builder.scope = builder.functionScope = scope;
    walkBody();
  });
  builder.declare(builder.file.path, code);
}

/** After `global x` or `nonlocal x`, two scopes hold one variable. */
function share(name: string, isGlobal: boolean, { scope, file }: SummaryBuilder): void {
  const outer = isGlobal ? file.scope : (scope.parent ?? scope);
  scope.bindings.set(name, declarationOf(name, outer) ?? bindingIn(outer.bindings, name));
}
