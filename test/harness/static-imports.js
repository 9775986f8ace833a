const { createHash } = require("node:crypto");

const transform = (source) => source.replaceAll("await import(", "module.require(");

/** A jest transform for tree-sitter, whose `import()` of Node's own modules needs a flag inside jest's sandbox. */
module.exports = {
  process: (source) => ({ code: transform(source) }),
  getCacheKey: (source) => createHash("sha256").update(transform(source)).digest("hex"),
};
