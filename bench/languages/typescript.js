const { filesOf, groupOf, isUnsafe, lines, PARTS, projectFiles } = require("./layout");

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

const service = (n, shared) => `import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";
import { attach, policyFor, ServiceArgs } from "${shared}";
${PARTS.map((k) => part(n, k)).join("")}
export class Service${n} extends pulumi.ComponentResource {
  constructor(name: string, args: ServiceArgs) {
    super("bench:index:Service${n}", name);
    const roles = [createPart0, createPart1, createPart2, createPart3, createPart4].map((create) => create(name, args, this));
    ${isUnsafe(n) ? "roles[0].name.apply((role) => attach(role));" : "this.registerOutputs({ roles });"}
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

const ARGS = `const args = { stage: "dev", actions: ["s3:GetObject"], tags: {} };\n`;

function project(services) {
  const file = (n) => `services/${groupOf(n)}/service${n}`;
  return {
    ...projectFiles("bench", "nodejs"),
    "index.ts":
      ARGS + lines(services, (n) => `import { Service${n} } from "./${file(n)}";\nnew Service${n}("s${n}", args);`),
    "shared.ts": SHARED,
    ...filesOf(services, (n) => ({ [`${file(n)}.ts`]: service(n, "../../shared") })),
  };
}

function monorepo(services) {
  return {
    "library/shared.ts": SHARED,
    "library/index.ts": lines(services, (n) => `export * from "./service${n}";`),
    ...filesOf(services, (n) => ({
      [`library/service${n}.ts`]: service(n, "./shared"),
      ...projectFiles(`app${n}`, "nodejs", `apps/app${n}/`),
      [`apps/app${n}/index.ts`]: `import { Service${n} } from "../../library";\n${ARGS}new Service${n}("app", args);\n`,
    })),
  };
}

const helperCall = (n) => `export const policy${n} = policyFor("s3:GetObject", "service-${n}");`;

module.exports = { name: "TypeScript", grammar: "typescript", extension: ".ts", project, monorepo, helperCall };
