// Node 20 has no compile cache, and that of later versions is written at exit, which a plugin never reaches.
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { cachedDataVersionTag } = require("node:v8");
const vm = require("node:vm");

/** Below this many characters, compiling is quicker than opening one more file. */
const SMALL = 4000;

/** Keeps V8's code for the CommonJS files under `libraries` in the folder `cache`. */
function cacheCompiledCode(libraries, cache) {
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, file, ...rest) {
    if (source.length < SMALL || !file.startsWith(libraries) || rest[0] === "module" || require.main === this) {
      return compile.call(this, source, file, ...rest);
    }
    const { ino, mtimeMs } = fs.statSync(file);
    // V8 takes only code that was compiled under the same flags, which both the SDK and the pack set as they go.
    const entry = path.join(cache, `${path.basename(file)}-${ino}-${mtimeMs}-${cachedDataVersionTag()}`);
    const cachedData = fs.existsSync(entry) ? fs.readFileSync(entry) : undefined;
    // An empty entry marks a file that has to be left to Node.
    if (cachedData?.length === 0) return compile.call(this, source, file, ...rest);
    if (!cachedData && !suitsScript(source)) {
      store(entry, "");
      return compile.call(this, source, file, ...rest);
    }
    const script = new vm.Script(Module.wrap(source), { filename: file, cachedData });
    const args = [this.exports, Module.createRequire(file), this, file, path.dirname(file)];
    const result = script.runInThisContext().apply(this.exports, args);
    // Taken afterwards, so that it holds the functions that loading the file calls.
    if (!cachedData || script.cachedDataRejected) store(entry, script.createCachedData());
    return result;
  };
}

/** A `vm.Script` cannot hold an ES module or a `#!` line, and cannot call `import()`. */
function suitsScript(source) {
  return !/^(#!|export |import )|(await|=>|=|return) import\(/m.test(source);
}

/** Other processes read the cache meanwhile, so an entry appears whole or not at all. */
function store(entry, data) {
  const draft = `${entry}.${process.pid}.${require("node:worker_threads").threadId}`;
  fs.mkdirSync(path.dirname(entry), { recursive: true });
  fs.writeFileSync(draft, data);
  fs.renameSync(draft, entry);
}

module.exports = { cacheCompiledCode };
