import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";
import * as time from "@pulumiverse/time";
import { allowReading } from "./access";

const tags = { team: new pulumi.Config().require("team") };

// Pulumi.dev.yaml pins aws:region.
const uploads = new aws.s3.Bucket("uploads", { tags });

// A fixed name gives the provider the same URN in every run.
const replica = new aws.Provider("replica", { region: "us-east-1" });
new aws.s3.Bucket("uploads-replica", { tags }, { provider: replica });

new time.Rotating("key-rotation", { rotationDays: 30 });

// The Output goes in as an input, so every preview shows the policy.
allowReading(uploads.arn);
