const { check, onlyParse, written } = require("./jobs");
const { isUnsafe, range } = require("./languages/layout");
const { sideBySide } = require("./measure");

/** A project of `count` files: the services, what they share, and the entry point. */
function generate(language, count) {
  const services = range(count - 2);
  const files = language.project(services);
  const sources = Object.keys(files).filter((name) => name.endsWith(language.extension));
  const lines = sources.reduce((sum, name) => sum + files[name].split("\n").length - 1, 0);
  return { dir: written(files), lines, mandatory: services.filter(isUnsafe).length };
}

/** Makes a part: `check` of one large project, beside only parsing it and beside a tenth of it. */
function largeProject(language, mostMegabytes = 500) {
  return async ({ command }, rounds) => {
    const [small, large] = [generate(language, 200), generate(language, 2000)];
    const jobs = {
      large: check(command, large.dir, large),
      small: check(command, small.dir, small),
      parse: onlyParse(language, large.dir, 2000),
    };
    const times = await sideBySide(jobs, rounds);
    const work = `check, 2,000 ${language.name} files`;
    return [
      {
        work: `${work} (${large.lines.toLocaleString("en")} lines)`,
        beside: "only parsing them",
        most: 3,
        mostMegabytes,
        pair: [times.large, times.parse],
      },
      { work, beside: "200 files", most: 11, pair: [times.large, times.small] },
    ].map((row) => ({ ...row, cpu: true }));
  };
}

module.exports = { largeProject };
