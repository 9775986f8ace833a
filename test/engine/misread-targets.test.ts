// Targets that are given in a form that does not hold, under the real engine and the real aws SDK.
import { createProject } from "../harness/engine";
import { findings, program, REGION } from "./support";

const PROGRAM = `
const aws = require("@pulumi/aws");
const role = { roleArn: "arn:aws:iam::111111111111:role/deploy" };
new aws.Provider("old-key", { region: "us-east-1", assumeRole: role });
new aws.Provider("new-key", { region: "us-east-1", assumeRoles: [role] });
new Provider("gcp", "by-number", { project: "123456789012" });
new Provider("gcp", "by-id", { project: "shop-123456" });
new Resource("gcp:storage/bucket:Bucket", "on-default");`;

test("a preview reports a project's number and aws 7's dropped key, and passes the right forms", async () => {
  const config = { ...REGION, "gcp:project": "123456789012" };
  const preview = await (await createProject({ files: program(PROGRAM), config })).preview();
  const violations = preview.violations.filter(({ policy }) => policy.endsWith("-provider-target"));
  expect(findings({ ...preview, violations })).toEqual([
    "default-provider-target: on-default",
    "explicit-provider-target: by-number",
    "explicit-provider-target: old-key",
  ]);
});
