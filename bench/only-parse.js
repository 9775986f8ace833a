// usage: node only-parse.js GRAMMAR EXTENSION
// Reads and parses every such file under the working folder, with the parser that `check` uses, and no more.
const fs = require("node:fs");
const { Language, Parser } = require("@vscode/tree-sitter-wasm");

async function parseAll(grammar, extension) {
  await Parser.init();
  const parser = new Parser();
  parser.setLanguage(await Language.load(require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`)));
  const files = fs.readdirSync(".", { recursive: true }).filter((file) => file.endsWith(extension));
  for (const file of files) parser.parse(fs.readFileSync(file, "utf8")).delete();
  console.log(files.length);
}

parseAll(...process.argv.slice(2));
