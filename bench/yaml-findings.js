const { check, written } = require("./jobs");
const { lines, projectFiles, range } = require("./languages/layout");
const { sideBySide } = require("./measure");

const imported = (n) => `  bucket${n}:
    type: aws:s3:Bucket
    properties:
      bucket: data-${n}
    options:
      import: data-${n}`;

/** A YAML program in which every resource has a leftover `import`. Linear growth would be 3.3×, and quadratic 11×. */
async function yamlFindings({ command }, rounds) {
  const job = (count) => {
    const files = projectFiles("bench", "yaml");
    files["Pulumi.yaml"] += `resources:\n${lines(range(count), imported)}`;
    return check(command, written(files), { advisory: count });
  };
  const times = await sideBySide({ large: job(10_000), small: job(3000) }, rounds);
  const pair = [times.large, times.small];
  return [{ work: "check, 10,000 findings in a YAML program", beside: "3,000", cpu: true, most: 3.5, pair }];
}

module.exports = { yamlFindings };
