import type { Policy } from "../src/model/policy";
import { UNKNOWN } from "../src/model/resource";
import { lines } from "../src/model/text";
import { isGiven, isRecord } from "../src/model/values";
import { quote } from "./shared/wording";

const ENVIRONMENT = "aws:elasticbeanstalk/environment:Environment";
const NAMESPACE = "aws:autoscaling:launchconfiguration";
const SETTING = "IamInstanceProfile";

export const beanstalkInstanceProfile: Policy<"beanstalk-instance-profile"> = {
  name: "beanstalk-instance-profile",
  displayName: "Beanstalk environments have an instance profile",
  description: "A Beanstalk environment should have an instance profile.",
  level: "advisory",
  severity: "medium",
  tags: ["aws", "beanstalk"],
  remediation: `Add the setting ${NAMESPACE} / ${SETTING}, with the name of an instance profile.`,
  needs: [],

  resourceType: ENVIRONMENT,
  checkResource({ urn, type, name, props }) {
    // A saved template may hold the setting.
    if (type !== ENVIRONMENT || isGiven(props.templateName)) return [];
    const settings = props.settings ?? [];
    if (!Array.isArray(settings) || settings.some(mayBeInstanceProfile)) return [];
    const message = lines(
      `The Beanstalk environment ${quote(name)} has neither an ${SETTING} setting nor a template.`,
      "AWS no longer creates a default profile, so the environment can fail to launch or time out.",
      `Fix: add a setting with namespace "${NAMESPACE}", name "${SETTING}"`,
      "and an instance profile's name as its value. The environment stays, but Beanstalk replaces its instances.",
    );
    return [{ urn, message }];
  },
};

function mayBeInstanceProfile(setting: unknown): boolean {
  if (!isRecord(setting)) return setting === UNKNOWN;
  const mayBe = (value: unknown, wanted: string): boolean => value === wanted || value === UNKNOWN;
  return mayBe(setting.namespace, NAMESPACE) && mayBe(setting.name, SETTING) && isGiven(setting.value);
}
