// ESLint rules for the source's imports. Type imports, `import()` and `require` count as any other.
const fs = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

const ROOT = path.resolve(__dirname, "..");

/** A folder imports only from itself and from the rows below its own. docs/architecture.md draws the same. */
const LAYERS = [
  ["pack", "cli"],
  ["report", "doctor", "runner", "why", "init"],
  ["policies", "config", "waivers"],
  ["source", "state", "manifests", "launch"],
  ["project"],
  ["providers"],
  ["files", "knowledge"],
  ["model"],
];

function folderOf(file) {
  const [top, second] = path.relative(ROOT, file).split(path.sep);
  // The library's entry belongs to the pack.
  if (second === "index.ts" && top === "src") return "pack";
  return top === "src" ? second : top;
}

const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));

/** The project's own files that a text imports, each with the offset of its specifier. */
function importsOf(file, text) {
  return ts.preProcessFile(text, true, true).importedFiles.flatMap(({ fileName, pos }) => {
    const base = path.resolve(path.dirname(file), fileName);
    const target = fileName.startsWith(".") && [`${base}.ts`, path.join(base, "index.ts")].find(fs.existsSync);
    return target ? [{ target, pos }] : [];
  });
}

const importsOnDisk = new Map();

function targetsOf(file) {
  const { mtimeMs } = fs.statSync(file);
  if (importsOnDisk.get(file)?.mtimeMs !== mtimeMs) {
    const targets = importsOf(file, fs.readFileSync(file, "utf8")).map(({ target }) => target);
    importsOnDisk.set(file, { mtimeMs, targets });
  }
  return importsOnDisk.get(file).targets;
}

/** The shortest chain of imports from one file to another, if there is one. */
function chain(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, way] of chains) {
    if (file === to) return way;
    for (const next of targetsOf(file)) if (!chains.has(next)) chains.set(next, [...way, next]);
  }
  return undefined;
}

function layerFault(file, target) {
  const [from, to] = [folderOf(file), folderOf(target)];
  if (layerOf(from) < 0) return `${from} has no layer. Give it one in scripts/import-rules.js.`;
  return from === to || layerOf(to) > layerOf(from) ? undefined : `${from} may not import from ${to}.`;
}

function cycleFault(file, target) {
  const way = chain(target, file);
  return way && `This import closes a cycle: ${way.map((step) => path.relative(ROOT, step)).join(" > ")}`;
}

const ruleOf = (faultOf) => ({
  meta: { type: "problem", schema: [] },
  create: ({ filename, sourceCode, report }) => ({
    Program() {
      for (const { target, pos } of importsOf(filename, sourceCode.text)) {
        const message = faultOf(filename, target);
        if (message) report({ loc: sourceCode.getLocFromIndex(pos), message });
      }
    },
  }),
});

module.exports = { rules: { layers: ruleOf(layerFault), "no-cycle": ruleOf(cycleFault) } };
