// The programs that are measured. Every file declares resources and calls `apply`, so none can be skipped.

/** A program that registers `count` resources, half of them with an input from an `apply`. */
function previewProgram(count) {
  return {
    "index.js": `const { createSite } = require("./site");
for (let n = 0; n < ${count / 2}; n++) createSite("site-" + n);`,
    "site.js": `const s3 = require("@pulumi/aws/s3");

function readPolicy(arn) {
  return JSON.stringify({ Statement: [{ Effect: "Allow", Action: "s3:GetObject", Resource: arn + "/*" }] });
}

exports.createSite = (name) => {
  const bucket = new s3.Bucket(name, { forceDestroy: true, tags: { name, team: "web", stage: "dev" } });
  new s3.BucketPolicy(name, { bucket: bucket.id, policy: bucket.arn.apply((arn) => readPolicy(arn)) });
};`,
  };
}

const part = (n, k) => `
/** Storage and access for part ${k} of the service. */
export function createPart${k}(name: string, args: ServiceArgs, parent: pulumi.Resource): aws.iam.Role {
  const bucket = new aws.s3.Bucket(\`\${name}-data-${k}\`, {
    forceDestroy: args.stage !== "prod",
    tags: { ...args.tags, service: "service-${n}", part: "${k}" },
  }, { parent });

  const role = new aws.iam.Role(\`\${name}-role-${k}\`, {
    assumeRolePolicy: JSON.stringify({
      Version: "2012-10-17",
      Statement: [{ Effect: "Allow", Action: "sts:AssumeRole", Principal: { Service: "lambda.amazonaws.com" } }],
    }),
  }, { parent });

  for (const action of args.actions) {
    new aws.iam.RolePolicy(\`\${name}-\${action}-${k}\`, {
      role: role.id,
      policy: bucket.arn.apply((arn) => policyFor(action, arn)),
    }, { parent: role });
  }
  return role;
}
`;

const service = (n) => `import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";
import { attach, policyFor, ServiceArgs } from "../../shared";
${[0, 1, 2, 3, 4].map((k) => part(n, k)).join("")}
export class Service${n} extends pulumi.ComponentResource {
  constructor(name: string, args: ServiceArgs) {
    super("bench:index:Service${n}", name);
    const roles = [createPart0, createPart1, createPart2, createPart3, createPart4].map((create) => create(name, args, this));
    ${n % 50 === 0 ? "roles[0].name.apply((role) => attach(role));" : "this.registerOutputs({ roles });"}
  }
}
`;

const SHARED = `import * as aws from "@pulumi/aws";

export interface ServiceArgs { stage: string; actions: string[]; tags: Record<string, string> }

export function policyFor(action: string, arn: string): string {
  return JSON.stringify({ Statement: [{ Effect: "Allow", Action: action, Resource: arn }] });
}

export function attach(role: string) {
  return new aws.iam.RolePolicyAttachment(role, { role, policyArn: "arn:aws:iam::aws:policy/ReadOnlyAccess" });
}
`;

/** One TypeScript project of `count` files, of about 125 lines each. One service in fifty has an unsafe `apply`. */
function sourceProject(count) {
  const services = Array.from({ length: count - 2 }, (_, n) => [n, `services/${Math.floor(n / 50)}/service${n}`]);
  const use = ([n, file]) => `import { Service${n} } from "./${file}";\nnew Service${n}("s${n}", args);\n`;
  return {
    files: {
      "Pulumi.yaml": "name: bench\nruntime: nodejs\n",
      "Pulumi.dev.yaml": "config:\n  aws:region: eu-west-1\n",
      "index.ts": `const args = { stage: "dev", actions: ["s3:GetObject"], tags: {} };\n${services.map(use).join("")}`,
      "shared.ts": SHARED,
      ...Object.fromEntries(services.map(([n, file]) => [`${file}.ts`, service(n)])),
    },
    unsafeApplies: Math.ceil(services.length / 50),
  };
}

module.exports = { previewProgram, sourceProject };
