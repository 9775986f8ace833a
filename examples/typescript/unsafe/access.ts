import * as aws from "@pulumi/aws";

export function allowReading(bucketArn: string): aws.iam.Policy {
  return new aws.iam.Policy("read-uploads", {
    policy: JSON.stringify({
      Version: "2012-10-17",
      Statement: [{ Effect: "Allow", Action: "s3:GetObject", Resource: `${bucketArn}/*` }],
    }),
  });
}
