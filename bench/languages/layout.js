// What the generated programs of all languages have in common. A service is one file: a component, and five functions
// that each declare resources and call `apply`. So no file can be skipped.
//
// Each language gives, for a list of service numbers:
// - `project`: one project that uses them all.
// - `monorepo`: a library that offers them all through one name, and a project for each that uses only its own.
// A language with top-level code also gives `helperCall`: a line that calls the shared helper when a service is loaded.

const range = (count) => Array.from({ length: count }, (_, n) => n);

const PARTS = range(5);

/** One service in fifty creates a resource in an `apply`, by way of a helper in another file. */
const isUnsafe = (n) => n % 50 === 0;
const groupOf = (n) => `group${Math.floor(n / 50)}`;

const lines = (items, line) => items.map((item) => `${line(item)}\n`).join("");
const filesOf = (items, files) => Object.assign({}, ...items.map(files));

function projectFiles(name, runtime, folder = "") {
  return {
    [`${folder}Pulumi.yaml`]: `name: ${name}\nruntime: ${runtime}\n`,
    [`${folder}Pulumi.dev.yaml`]: "config:\n  aws:region: eu-west-1\n",
  };
}

/** A language's monorepo, in which every service of the library calls the shared helper as it is loaded. */
function withHelperCalls({ monorepo, helperCall }, services) {
  const entries = Object.entries(monorepo(services)).map(([name, text]) => {
    const service = /^library\/.*service(\d+)\./.exec(name)?.[1];
    return [name, service === undefined ? text : `${text}\n${helperCall(service)}\n`];
  });
  return Object.fromEntries(entries);
}

module.exports = { filesOf, groupOf, isUnsafe, lines, PARTS, projectFiles, range, withHelperCalls };
