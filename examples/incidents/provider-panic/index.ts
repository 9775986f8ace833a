// On this release an update can panic, and other resources then fail with `error reading from server: EOF`.
import * as aws from "@pulumi/aws";

// The `version` option picks the plugin, whichever SDK is installed.
const onOldRelease = { version: "6.8.0" };

const application = new aws.elasticbeanstalk.Application("shop", {}, onOldRelease);

// No IamInstanceProfile setting, and AWS no longer creates a default profile.
new aws.elasticbeanstalk.Environment(
  "shop-production",
  {
    application: application.name,
    solutionStackName: "64bit Amazon Linux 2023 v6.1.0 running Node.js 20",
    settings: [{ namespace: "aws:autoscaling:launchconfiguration", name: "InstanceType", value: "t3.small" }],
  },
  onOldRelease,
);
