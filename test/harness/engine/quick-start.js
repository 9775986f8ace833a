// Preloaded into every Node process under the engine. Pulumi's SDK loads TypeScript, npm's internals and more at each
// start, and seldom uses them. This loads them on first use, which halves the CPU time of a small preview.
// It applies only to this checkout's SDK: a copy that a packaging test installs loads as it does for a user.
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");

const UNUSED_EXPORTS = new Set(["./automation", "./dynamic", "./provider"]);

/** Stands for a module, and loads it when anything but a `known` property is read. */
function deferred(load, known) {
  return new Proxy(known, { get: (_, name) => (name in known ? known[name] : load()[name]) });
}

/** Lets ts-node start with the first TypeScript file, which a JavaScript program or a compiled pack never has. */
function deferredRegister(load) {
  return (options) => {
    require.extensions[".ts"] = (module, file) => {
      delete require.extensions[".ts"];
      load().register(options);
      require.extensions[".ts"](module, file);
    };
  };
}

/** All that the SDK asks of the compiler before it meets a TypeScript file. */
function typescriptAtStart() {
  return {
    version: require("typescript/package.json").version,
    parseConfigFileTextToJson: (_, text) => ({ config: require("jsonc-parser").parse(text) }),
  };
}

/** `sdk` is the SDK's folder, with a separator at its end. */
function deferUnusedModules(sdk) {
  const loadNow = Module._load;
  Module._load = function (name, parent, ...rest) {
    const load = () => loadNow.call(this, name, parent, ...rest);
    if (!parent?.filename?.startsWith(sdk) || parent.filename.includes("vendor")) return load();
    if (name === "@npmcli/arborist") return deferred(load, { __esModule: true });
    if (parent.filename === `${sdk}index.js` && UNUSED_EXPORTS.has(name)) return deferred(load, { __esModule: true });
    // This module turns on V8's debugger, which only the serialising of closures needs.
    if (name.endsWith("/v8Hooks")) return deferred(load, { __esModule: true, isInitializedAsync: async () => {} });
    if (name === "normalize-package-data") return (...args) => load()(...args);
    if (name === "typescript") return deferred(load, typescriptAtStart());
    if (/vendor.ts-node@/.test(name)) return deferred(load, { register: deferredRegister(load) });
    return load();
  };
}

deferUnusedModules(fs.realpathSync(path.join(__dirname, "../../../node_modules/@pulumi/pulumi")) + path.sep);
