// A part is one file and one line here. `measure(installed, rounds)` gives rows for the table that run.js prints, where
// `installed` is what `installOurs` gives. Short runs are noisier, so they get more rounds.
const languages = require("./languages");
const { largeProject } = require("./large-project");

module.exports = {
  "small-stack": { measure: require("./previews").smallStack, rounds: 11 },
  "large-stack": { measure: require("./previews").largeStack, rounds: 3 },
  "small-project": { measure: require("./small-project").smallProject, rounds: 5 },
  typescript: { measure: largeProject(languages.typescript), rounds: 3 },
  python: { measure: largeProject(languages.python), rounds: 3 },
  go: { measure: largeProject(languages.go), rounds: 3 },
  csharp: { measure: largeProject(languages.csharp), rounds: 3 },
  java: { measure: largeProject(languages.java), rounds: 3 },
};
