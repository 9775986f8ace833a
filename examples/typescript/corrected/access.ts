import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

export function allowReading(bucketArn: pulumi.Input<string>): aws.iam.Policy {
  return new aws.iam.Policy("read-uploads", {
    policy: pulumi.jsonStringify({
      Version: "2012-10-17",
      Statement: [{ Effect: "Allow", Action: "s3:GetObject", Resource: pulumi.interpolate`${bucketArn}/*` }],
    }),
  });
}
