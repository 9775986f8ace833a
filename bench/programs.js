/** A program that registers `count` resources, half of them with an input from an `apply`. */
function previewProgram(count) {
  return {
    "index.js": `const { createSite } = require("./site");
for (let n = 0; n < ${count / 2}; n++) createSite("site-" + n);`,
    "site.js": `const s3 = require("@pulumi/aws/s3");

function readPolicy(arn) {
  return JSON.stringify({ Statement: [{ Effect: "Allow", Action: "s3:GetObject", Resource: arn + "/*" }] });
}

exports.createSite = (name) => {
  const bucket = new s3.Bucket(name, { forceDestroy: true, tags: { name, team: "web", stage: "dev" } });
  new s3.BucketPolicy(name, { bucket: bucket.id, policy: bucket.arn.apply((arn) => readPolicy(arn)) });
};`,
  };
}

module.exports = { previewProgram };
