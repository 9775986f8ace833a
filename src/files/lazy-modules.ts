/* eslint-disable @typescript-eslint/no-require-imports -- each is loaded only when a file needs it, by synchronous code */

export const yaml = (): typeof import("yaml") => require("yaml") as typeof import("yaml");
export const jsonc = (): typeof import("jsonc-parser") => require("jsonc-parser") as typeof import("jsonc-parser");
export const toml = (): typeof import("smol-toml") => require("smol-toml") as typeof import("smol-toml");
export const xml = (): typeof import("@rgrove/parse-xml") =>
  require("@rgrove/parse-xml") as typeof import("@rgrove/parse-xml");
export const gitignore = (): typeof import("ignore") => require("ignore") as typeof import("ignore");
export const childProcess = (): typeof import("node:child_process") =>
  require("node:child_process") as typeof import("node:child_process");
export const picomatch = (): typeof import("picomatch") => require("picomatch") as typeof import("picomatch");
export const getTsconfig = (): typeof import("get-tsconfig") =>
  require("get-tsconfig") as typeof import("get-tsconfig");
export const resolveExports = (): typeof import("resolve.exports") =>
  require("resolve.exports") as typeof import("resolve.exports");
export const streamingJson = (): typeof import("@streamparser/json") =>
  require("@streamparser/json") as typeof import("@streamparser/json");
