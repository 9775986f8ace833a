// A part is one file and one line here. `measure(installed, rounds)` gives rows for the table that run.js prints, where
// `installed` is what `installOurs` gives. Short runs are noisier, so they get more rounds.
const languages = require("./languages");
const { largeProject } = require("./large-project");
const { sharedComponents, sharedHelper, sharedResources } = require("./shared-code");

module.exports = {
  "small-stack": { measure: require("./previews").smallStack, rounds: 11 },
  "large-stack": { measure: require("./previews").largeStack, rounds: 3 },
  "kubernetes-stack": { measure: require("./previews").kubernetesStack, rounds: 3 },
  "huge-stack": { measure: require("./previews").hugeStack, rounds: 1 },
  "large-state": { measure: require("./large-state").largeState, rounds: 1 },
  "many-resources": { measure: require("./large-state").manyResources, rounds: 1 },
  "small-project": { measure: require("./small-project").smallProject, rounds: 5 },
  typescript: { measure: largeProject(languages.typescript, 400), rounds: 3 },
  python: { measure: largeProject(languages.python), rounds: 3 },
  go: { measure: largeProject(languages.go), rounds: 3 },
  csharp: { measure: largeProject(languages.csharp), rounds: 3 },
  java: { measure: largeProject(languages.java), rounds: 3 },
  "shared-typescript": { measure: sharedComponents(languages.typescript), rounds: 3 },
  "shared-python": { measure: sharedComponents(languages.python), rounds: 3 },
  "shared-go": { measure: sharedComponents(languages.go), rounds: 3 },
  "shared-csharp": { measure: sharedComponents(languages.csharp), rounds: 3 },
  "shared-java": { measure: sharedComponents(languages.java), rounds: 3 },
  "helper-typescript": { measure: sharedHelper(languages.typescript), rounds: 3 },
  "helper-python": { measure: sharedHelper(languages.python), rounds: 3 },
  "helper-go": { measure: sharedHelper(languages.go), rounds: 3 },
  "helper-hook": { measure: sharedHelper(languages.typescript, ["library/shared.ts"]), rounds: 3 },
  "shared-resources": { measure: sharedResources, rounds: 3 },
  yaml: { measure: require("./yaml-findings").yamlFindings, rounds: 3 },
  why: { measure: require("./commands").whyLarge, rounds: 5 },
  "why-huge": { measure: require("./commands").whyHuge, rounds: 1 },
  run: { measure: require("./commands").passThrough, rounds: 21 },
  survey: { measure: require("./survey").survey, rounds: 3 },
};
