/** A jest transform for tree-sitter, whose `import()` of Node's own modules needs a flag inside jest's sandbox. */
module.exports = {
  process: (source) => ({ code: source.replaceAll("await import(", "module.require(") }),
};
