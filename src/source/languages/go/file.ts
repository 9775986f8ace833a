import type { FileSummary } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { GoBuilder } from "./builder";
import { expression } from "./expressions";
import { likelyNames, OWN_PACKAGE, specifierOf } from "./imports";
import { statement } from "./statements";
import { isProviderSdk } from "./symbols";

export function summarise(root: SyntaxNode, path: string, text: string): FileSummary {
  const builder = new GoBuilder(path, text, { expression, statement });
  builder.scope.wildcards.push(builder.import(OWN_PACKAGE, false));
  imports(root, builder);
  builder.statements(root);
  return builder.finish();
}

function imports(node: SyntaxNode, builder: GoBuilder): void {
  for (const child of node.children) {
    if (child.type === "import_spec") importSpec(child, builder);
    else if (child.type.startsWith("import_") || child.type === "ERROR") imports(child, builder);
  }
}

/** An import's name is left to the resolver, as only the imported package can tell what it is called. */
function importSpec(node: SyntaxNode, builder: GoBuilder): void {
  const path = node.field("path")?.text.slice(1, -1);
  const alias = node.field("name")?.text;
  if (!path) return;
  const imported = builder.import(specifierOf({ path, alias }));
  if (alias === ".") builder.scope.wildcards.push(imported);
  if (isProviderSdk(path)) for (const name of alias ? [alias] : likelyNames(path)) builder.sdkNames.add(name);
}
