const { filesOf, groupOf, isUnsafe, lines, PARTS, projectFiles } = require("./layout");

const IAM = `"github.com/pulumi/pulumi-aws/sdk/v7/go/aws/iam"`;
const PULUMI = `"github.com/pulumi/pulumi/sdk/v3/go/pulumi"`;

const part = (n, k) => `
// createPart${k} declares storage and access for part ${k} of the service.
func (s *Service${n}) createPart${k}(ctx *pulumi.Context, name string, args *shared.ServiceArgs) (*iam.Role, error) {
	bucket, err := s3.NewBucket(ctx, fmt.Sprintf("%s-data-${k}", name), &s3.BucketArgs{
		ForceDestroy: pulumi.Bool(args.Stage != "prod"),
		Tags:         pulumi.StringMap{"service": pulumi.String("service-${n}"), "part": pulumi.String("${k}")},
	}, pulumi.Parent(s))
	if err != nil {
		return nil, err
	}
	role, err := iam.NewRole(ctx, name+"-role-${k}", &iam.RoleArgs{
		AssumeRolePolicy: pulumi.String(\`{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole"}]}\`),
	}, pulumi.Parent(s))
	if err != nil {
		return nil, fmt.Errorf("creating the role: %w", err)
	}
	for _, action := range args.Actions {
		_, err = iam.NewRolePolicy(ctx, fmt.Sprintf("%s-%s-${k}", name, action), &iam.RolePolicyArgs{
			Role: role.ID(),
			Policy: bucket.Arn.ApplyT(func(arn string) string {
				return shared.PolicyFor(action, arn)
			}).(pulumi.StringOutput),
		}, pulumi.Parent(role))
		if err != nil {
			return nil, err
		}
	}
	return role, nil
}
`;

const usePart = (k) => `	role${k}, err := s.createPart${k}(ctx, name, args)\n	if err != nil {\n		return nil, err\n	}`;
const UNSAFE = "	role0.Name.ApplyT(func(role string) error { return shared.Attach(ctx, role) })\n";

const service = (n, name, module) => `package ${name}

import (
	"fmt"

	"${module}/shared"
	${IAM}
	"github.com/pulumi/pulumi-aws/sdk/v7/go/aws/s3"
	${PULUMI}
)

type Service${n} struct {
	pulumi.ResourceState
}
${PARTS.map((k) => part(n, k)).join("")}
func NewService${n}(ctx *pulumi.Context, name string, args *shared.ServiceArgs) (*Service${n}, error) {
	s := &Service${n}{}
	if err := ctx.RegisterComponentResource("bench:index:Service${n}", name, s); err != nil {
		return nil, err
	}
${lines(PARTS, usePart)}${isUnsafe(n) ? UNSAFE : ""}	return s, ctx.RegisterResourceOutputs(s, pulumi.Map{"roles": pulumi.Array{${PARTS.map((k) => `role${k}.Arn`).join(", ")}}})
}
`;

const SHARED = `package shared

import (
	"fmt"

	${IAM}
	${PULUMI}
)

type ServiceArgs struct {
	Stage   string
	Actions []string
}

func PolicyFor(action, arn string) string {
	return fmt.Sprintf(\`{"Statement": [{"Effect": "Allow", "Action": %q, "Resource": %q}]}\`, action, arn)
}

func Attach(ctx *pulumi.Context, role string) error {
	_, err := iam.NewRolePolicyAttachment(ctx, role, &iam.RolePolicyAttachmentArgs{
		Role:      pulumi.String(role),
		PolicyArn: pulumi.String("arn:aws:iam::aws:policy/ReadOnlyAccess"),
	})
	return err
}
`;

const main = (module, packages, makers) => `package main

import (
${lines(["shared", ...packages], (each) => `	"${module}/${each}"`)}	${PULUMI}
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		args := &shared.ServiceArgs{Stage: "dev", Actions: []string{"s3:GetObject"}}
${lines([...makers.entries()], ([n, maker]) => `		if _, err := ${maker}(ctx, "s${n}", args); err != nil {\n			return err\n		}`)}		return nil
	})
}
`;

const goMod = (module) => `module ${module}\n\ngo 1.23\n`;

function project(services) {
  const module = "example.com/bench";
  const makers = services.map((n) => `${groupOf(n)}.NewService${n}`);
  return {
    ...projectFiles("bench", "go"),
    "go.mod": goMod(module),
    "main.go": main(module, new Set(services.map(groupOf)), makers),
    "shared/shared.go": SHARED,
    ...filesOf(services, (n) => ({ [`${groupOf(n)}/service${n}.go`]: service(n, groupOf(n), module) })),
  };
}

function monorepo(services) {
  const module = "example.com/library";
  return {
    "library/go.mod": goMod(module),
    "library/shared/shared.go": SHARED,
    ...filesOf(services, (n) => ({
      [`library/services/service${n}.go`]: service(n, "services", module),
      ...projectFiles(`app${n}`, "go", `apps/app${n}/`),
      [`apps/app${n}/go.mod`]: `${goMod(`example.com/app${n}`)}\nrequire ${module} v0.0.0\n\nreplace ${module} => ../../library\n`,
      [`apps/app${n}/main.go`]: main(module, ["services"], [`services.NewService${n}`]),
    })),
  };
}

const helperCall = (n) => `var Policy${n} = shared.PolicyFor("s3:GetObject", "service-${n}")`;

module.exports = { name: "Go", grammar: "go", extension: ".go", project, monorepo, helperCall };
