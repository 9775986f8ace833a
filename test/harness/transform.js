const { createHash } = require("node:crypto");
const { version } = require("sucrase/package.json");

const OPTIONS = { transforms: ["typescript", "imports", "jest"], disableESTransforms: true };

/** A jest transform that strips types and keeps every line in its place. `npm run typecheck` checks the source's types. */
module.exports = {
  process: (source, filePath) => ({ code: require("sucrase").transform(source, { ...OPTIONS, filePath }).code }),
  getCacheKey: (source) =>
    createHash("sha256")
      .update(JSON.stringify([version, OPTIONS, source]))
      .digest("hex"),
};
