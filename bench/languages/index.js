module.exports = {
  typescript: require("./typescript"),
  python: require("./python"),
  go: require("./go"),
  csharp: require("./csharp"),
  java: require("./java"),
};
