import { resource, secret, unknown } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { preview } = harnessFor("beanstalk-instance-profile");
const PROFILE = { namespace: "aws:autoscaling:launchconfiguration", name: "IamInstanceProfile", value: "web" };

test.each([
  ["no settings", {}, 1],
  ["other settings", { settings: [{ ...PROFILE, name: "InstanceType", value: unknown }, null, 7] }, 1],
  ["the wrong namespace", { settings: [{ ...PROFILE, namespace: "aws:elasticbeanstalk:environment" }] }, 1],
  ["an empty value", { settings: [{ ...PROFILE, value: "" }] }, 1],
  ["the setting", { settings: [PROFILE] }, 0],
  ["secret settings", { settings: secret([PROFILE]) }, 0],
  ["a profile that is still to be created", { settings: [{ ...PROFILE, value: unknown }] }, 0],
  ["a setting with an unknown name", { settings: [{ ...PROFILE, name: unknown }] }, 0],
  ["an unknown setting", { settings: [unknown] }, 0],
  ["unknown settings", { settings: unknown }, 0],
  ["a template", { templateName: "web" }, 0],
  ["an unknown template", { templateName: unknown }, 0],
])("an environment with %s", async (_, props, count) => {
  const violations = await preview({
    resources: [resource("aws:elasticbeanstalk/environment:Environment", "web", props)],
  });
  expect(violations.map(({ name }) => name)).toEqual(Array(count).fill("web"));
});
