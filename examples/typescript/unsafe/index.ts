import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";
import * as time from "@pulumiverse/time";
import { allowReading } from "./access";

const tags = { team: new pulumi.Config().require("team") };

// The stack's config has no aws:region for this bucket's default provider.
const uploads = new aws.s3.Bucket("uploads", { tags });

// `uploads.id` is an Output, so the provider's name holds an error message instead of the ID.
const replica = new aws.Provider(`replica-${uploads.id}`, { region: "us-east-1" });
new aws.s3.Bucket("uploads-replica", { tags }, { provider: replica });

// package.json pins version 0.0.16, on which every refresh fails once the rotation has expired.
new time.Rotating("key-rotation", { rotationDays: 30 });

// The first preview does not show the policy, because the callback does not run until the bucket exists.
uploads.arn.apply((arn) => allowReading(arn));
