const { filesOf, groupOf, isUnsafe, lines, PARTS, projectFiles } = require("./layout");

const part = (n, k) => `

def create_part${k}(name: str, args: ServiceArgs, parent: pulumi.Resource) -> aws.iam.Role:
    """Storage and access for part ${k} of the service."""
    bucket = aws.s3.Bucket(
        f"{name}-data-${k}",
        force_destroy=args.stage != "prod",
        tags={**args.tags, "service": "service-${n}", "part": "${k}"},
        opts=pulumi.ResourceOptions(parent=parent),
    )
    role = aws.iam.Role(
        f"{name}-role-${k}",
        assume_role_policy=json.dumps({
            "Version": "2012-10-17",
            "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "lambda.amazonaws.com"}}],
        }),
        opts=pulumi.ResourceOptions(parent=parent),
    )
    for action in args.actions:
        aws.iam.RolePolicy(
            f"{name}-{action}-${k}",
            role=role.id,
            policy=bucket.arn.apply(lambda arn, action=action: policy_for(action, arn)),
            opts=pulumi.ResourceOptions(parent=role),
        )
    return role
`;

const service = (n, shared) => `import json

import pulumi
import pulumi_aws as aws

from ${shared} import ServiceArgs, attach, policy_for
${PARTS.map((k) => part(n, k)).join("")}

class Service${n}(pulumi.ComponentResource):
    def __init__(self, name: str, args: ServiceArgs):
        super().__init__("bench:index:Service${n}", name)
        roles = [${PARTS.map((k) => `create_part${k}(name, args, self)`).join(", ")}]
        ${isUnsafe(n) ? "roles[0].name.apply(lambda role: attach(role))" : 'self.register_outputs({"roles": roles})'}
`;

const SHARED = `import json
from dataclasses import dataclass

import pulumi_aws as aws


@dataclass
class ServiceArgs:
    stage: str
    actions: list[str]
    tags: dict[str, str]


def policy_for(action: str, arn: str) -> str:
    return json.dumps({"Statement": [{"Effect": "Allow", "Action": action, "Resource": arn}]})


def attach(role: str):
    return aws.iam.RolePolicyAttachment(role, role=role, policy_arn="arn:aws:iam::aws:policy/ReadOnlyAccess")
`;

const ARGS = `args = ServiceArgs("dev", ["s3:GetObject"], {})\n`;

function project(services) {
  return {
    ...projectFiles("bench", "python"),
    "__main__.py": `from shared import ServiceArgs
${lines(services, (n) => `from services.${groupOf(n)}.service${n} import Service${n}`)}
${ARGS}${lines(services, (n) => `Service${n}("s${n}", args)`)}`,
    "shared.py": SHARED,
    ...filesOf(services, (n) => ({ [`services/${groupOf(n)}/service${n}.py`]: service(n, "shared") })),
  };
}

function monorepo(services) {
  return {
    "library/pyproject.toml": `[project]\nname = "library"\nversion = "1.0.0"\n`,
    "library/library/shared.py": SHARED,
    "library/library/__init__.py": `from .shared import ServiceArgs\n${lines(services, (n) => `from .service${n} import Service${n}`)}`,
    ...filesOf(services, (n) => ({
      [`library/library/service${n}.py`]: service(n, ".shared"),
      ...projectFiles(`app${n}`, "python", `apps/app${n}/`),
      [`apps/app${n}/requirements.txt`]: "-e ../../library\n",
      [`apps/app${n}/__main__.py`]: `from library import Service${n}, ServiceArgs\n\n${ARGS}Service${n}("app", args)\n`,
    })),
  };
}

const helperCall = (n) => `POLICY = policy_for("s3:GetObject", "service-${n}")`;

module.exports = { name: "Python", grammar: "python", extension: ".py", project, monorepo, helperCall };
