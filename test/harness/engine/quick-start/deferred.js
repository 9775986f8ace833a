const Module = require("node:module");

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

/** Puts off what Pulumi's SDK, in the folder `sdk`, always loads and seldom uses: two thirds of its start-up. */
function deferUnusedModules(sdk) {
  const loadNow = Module._load;
  Module._load = function (name, parent, ...rest) {
    const load = () => loadNow.call(this, name, parent, ...rest);
    if (!parent?.filename?.startsWith(sdk) || parent.filename.includes("vendor")) return load();
    if (name === "@npmcli/arborist") return deferred(load, { __esModule: true });
    if (parent.filename === `${sdk}index.js` && UNUSED_EXPORTS.has(name)) return deferred(load, { __esModule: true });
    // It turns on V8's debugger, which only the serialising of closures needs.
    if (name.endsWith("/v8Hooks")) return deferred(load, { __esModule: true, isInitializedAsync: async () => {} });
    if (name === "normalize-package-data") return (...args) => load()(...args);
    if (name === "typescript") return deferred(load, typescriptAtStart());
    if (/vendor.ts-node@/.test(name)) return deferred(load, { register: deferredRegister(load) });
    return load();
  };
}

module.exports = { deferUnusedModules };
