const { filesOf, groupOf, isUnsafe, lines, PARTS, projectFiles } = require("./layout");

const part = (n, k) => `
    /// <summary>Storage and access for part ${k} of the service.</summary>
    private Role CreatePart${k}(string name, ServiceArgs args)
    {
        var bucket = new Aws.S3.Bucket($"{name}-data-${k}", new Aws.S3.BucketArgs
        {
            ForceDestroy = args.Stage != "prod",
            Tags = { { "service", "service-${n}" }, { "part", "${k}" } },
        }, new CustomResourceOptions { Parent = this });

        var role = new Role($"{name}-role-${k}", new()
        {
            AssumeRolePolicy = JsonSerializer.Serialize(new Dictionary<string, object?>
            {
                ["Version"] = "2012-10-17",
                ["Statement"] = new[] { new { Effect = "Allow", Action = "sts:AssumeRole" } },
            }),
        }, new CustomResourceOptions { Parent = this });

        foreach (var action in args.Actions)
        {
            new RolePolicy($"{name}-{action}-${k}", new RolePolicyArgs
            {
                Role = role.Id,
                Policy = bucket.Arn.Apply(arn => Policies.PolicyFor(action, arn)),
            }, new CustomResourceOptions { Parent = role });
        }
        return role;
    }
`;

const service = (n) => `using System.Collections.Generic;
using System.Text.Json;
using Pulumi;
using Pulumi.Aws.Iam;
using Aws = Pulumi.Aws;

namespace Bench.Services;

public class Service${n} : ComponentResource
{
    public Service${n}(string name, ServiceArgs args) : base("bench:index:Service${n}", name)
    {
        var roles = new[] { ${PARTS.map((k) => `CreatePart${k}(name, args)`).join(", ")} };
        ${isUnsafe(n) ? "roles[0].Name.Apply(role => Policies.Attach(role));" : "RegisterOutputs();"}
    }
${PARTS.map((k) => part(n, k)).join("")}}
`;

const SHARED = `using System.Text.Json;
using Pulumi.Aws.Iam;

namespace Bench;

public record ServiceArgs(string Stage, string[] Actions);

public static class Policies
{
    public static string PolicyFor(string action, string arn) =>
        JsonSerializer.Serialize(new { Statement = new[] { new { Effect = "Allow", Action = action, Resource = arn } } });

    public static RolePolicyAttachment Attach(string role) =>
        new RolePolicyAttachment(role, new() { Role = role, PolicyArn = "arn:aws:iam::aws:policy/ReadOnlyAccess" });
}
`;

const program = (services) => `using Bench;
using Bench.Services;
using Pulumi;

return await Deployment.RunAsync(() =>
{
    var settings = new ServiceArgs("dev", new[] { "s3:GetObject" });
${lines(services, (n) => `    new Service${n}("s${n}", settings);`)}});
`;

const csproj = (type, items = "") => `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><OutputType>${type}</OutputType><TargetFramework>net8.0</TargetFramework></PropertyGroup>
  <ItemGroup><PackageReference Include="Pulumi.Aws" Version="7.*" />${items}</ItemGroup>
</Project>
`;

function project(services) {
  return {
    ...projectFiles("bench", "dotnet"),
    "Bench.csproj": csproj("Exe"),
    "Program.cs": program(services),
    "Shared.cs": SHARED,
    ...filesOf(services, (n) => ({ [`Services/${groupOf(n)}/Service${n}.cs`]: service(n) })),
  };
}

function monorepo(services) {
  return {
    "library/Library.csproj": csproj("Library"),
    "library/Shared.cs": SHARED,
    ...filesOf(services, (n) => ({
      [`library/Service${n}.cs`]: service(n),
      ...projectFiles(`app${n}`, "dotnet", `apps/app${n}/`),
      [`apps/app${n}/App.csproj`]: csproj("Exe", `<ProjectReference Include="../../library/Library.csproj" />`),
      [`apps/app${n}/Program.cs`]: program([n]),
    })),
  };
}

module.exports = { name: "C#", grammar: "c-sharp", extension: ".cs", project, monorepo };
