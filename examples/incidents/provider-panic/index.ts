// package.json pins version 6.8.0. There an update can panic, and other resources then fail with
// `error reading from server: EOF`.
import * as aws from "@pulumi/aws";

const application = new aws.elasticbeanstalk.Application("shop");

// No IamInstanceProfile setting, and AWS no longer creates a default profile.
new aws.elasticbeanstalk.Environment("shop-production", {
  application: application.name,
  solutionStackName: "64bit Amazon Linux 2023 v6.1.0 running Node.js 20",
  settings: [{ namespace: "aws:autoscaling:launchconfiguration", name: "InstanceType", value: "t3.small" }],
});
