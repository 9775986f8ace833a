// The callbacks keep the attachment out of the first preview. Its `import` ID differs from the ID that the provider
// stores, so older CLIs replace it on every run.
import * as aws from "@pulumi/aws";

const role = new aws.iam.Role("worker", {
  assumeRolePolicy: aws.iam.assumeRolePolicyForPrincipal({ Service: "ec2.amazonaws.com" }),
});
const policy = new aws.iam.Policy("read-queues", {
  policy: { Version: "2012-10-17", Statement: [{ Effect: "Allow", Action: "sqs:ReceiveMessage", Resource: "*" }] },
});

role.name.apply((roleName) =>
  policy.arn.apply((policyArn) => {
    new aws.iam.RolePolicyAttachment(
      "worker-reads-queues",
      { role: roleName, policyArn },
      { import: `${roleName}/${policyArn}` },
    );
  }),
);
