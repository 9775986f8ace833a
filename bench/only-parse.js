// Reads and parses every TypeScript file under the working folder, with the parser that `check` uses, and no more.
const fs = require("node:fs");
const { Language, Parser } = require("@vscode/tree-sitter-wasm");

async function parseAll() {
  await Parser.init();
  const parser = new Parser();
  parser.setLanguage(await Language.load(require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm")));
  const files = fs.readdirSync(".", { recursive: true }).filter((file) => file.endsWith(".ts"));
  for (const file of files) parser.parse(fs.readFileSync(file, "utf8")).delete();
  console.log(files.length);
}

parseAll();
