const { filesOf, groupOf, isUnsafe, lines, PARTS, projectFiles } = require("./layout");

const part = (n, k) => `
    /** Storage and access for part ${k} of the service. */
    private Role createPart${k}(String name, Shared.ServiceArgs args) {
        var bucket = new Bucket(name + "-data-${k}", BucketArgs.builder()
            .forceDestroy(!args.stage().equals("prod"))
            .tags(Map.of("service", "service-${n}", "part", "${k}"))
            .build(), CustomResourceOptions.builder().parent(this).build());

        var role = new Role(name + "-role-${k}", RoleArgs.builder()
            .assumeRolePolicy(serializeJson(jsonObject(
                jsonProperty("Version", "2012-10-17"),
                jsonProperty("Statement", jsonArray(jsonObject(
                    jsonProperty("Effect", "Allow"),
                    jsonProperty("Action", "sts:AssumeRole")))))))
            .build(), CustomResourceOptions.builder().parent(this).build());

        for (var action : args.actions()) {
            new RolePolicy(String.format("%s-%s-${k}", name, action), RolePolicyArgs.builder()
                .role(role.id())
                .policy(bucket.arn().applyValue(arn -> Shared.policyFor(action, arn)))
                .build(), CustomResourceOptions.builder().parent(role).build());
        }
        return role;
    }
`;

const IMPORTS = [
  ...["iam.Role", "iam.RolePolicy", "s3.Bucket"].flatMap((name) => [
    `com.pulumi.aws.${name}`,
    `com.pulumi.aws.${name}Args`,
  ]),
  ...["com.pulumi.resources.ComponentResource", "com.pulumi.resources.CustomResourceOptions", "java.util.List"],
  ...["java.util.Map", "bench.Shared", "static com.pulumi.codegen.internal.Serialization.*"],
];

const service = (n, name) => `package bench.${name};

${lines(IMPORTS, (each) => `import ${each};`)}
public class Service${n} extends ComponentResource {
    public Service${n}(String name, Shared.ServiceArgs args) {
        super("bench:index:Service${n}", name);
        var first = createPart0(name, args);
        var others = List.of(${PARTS.slice(1)
          .map((k) => `createPart${k}(name, args)`)
          .join(", ")});
        ${isUnsafe(n) ? "first.name().applyValue(role -> Shared.attach(role));" : "registerOutputs(Map.of());"}
    }
${PARTS.map((k) => part(n, k)).join("")}}
`;

const SHARED = `package bench;

import com.pulumi.aws.iam.RolePolicyAttachment;
import com.pulumi.aws.iam.RolePolicyAttachmentArgs;
import java.util.List;

public class Shared {
    public record ServiceArgs(String stage, List<String> actions) {}

    public static String policyFor(String action, String arn) {
        return """
            {"Statement": [{"Effect": "Allow", "Action": "%s", "Resource": "%s"}]}""".formatted(action, arn);
    }

    public static RolePolicyAttachment attach(String role) {
        return new RolePolicyAttachment(role, RolePolicyAttachmentArgs.builder()
            .role(role)
            .policyArn("arn:aws:iam::aws:policy/ReadOnlyAccess")
            .build());
    }
}
`;

const app = (packages, services) => `package app;

import bench.Shared;
${lines([...packages], (name) => `import bench.${name}.*;`)}import com.pulumi.Pulumi;
import java.util.List;

public class App {
    public static void main(String[] argv) {
        Pulumi.run(ctx -> {
            var args = new Shared.ServiceArgs("dev", List.of("s3:GetObject"));
${lines(services, (n) => `            new Service${n}("s${n}", args);`)}        });
    }
}
`;

const coordinates = (name) => `<groupId>bench</groupId><artifactId>${name}</artifactId><version>1.0</version>`;
const pom = (name, rest = "") =>
  `<project>\n  <modelVersion>4.0.0</modelVersion>\n  ${coordinates(name)}\n${rest}</project>\n`;
const SOURCES = "src/main/java";

function project(services) {
  return {
    ...projectFiles("bench", "java"),
    "pom.xml": pom("bench"),
    [`${SOURCES}/app/App.java`]: app(new Set(services.map(groupOf)), services),
    [`${SOURCES}/bench/Shared.java`]: SHARED,
    ...filesOf(services, (n) => ({ [`${SOURCES}/bench/${groupOf(n)}/Service${n}.java`]: service(n, groupOf(n)) })),
  };
}

function monorepo(services) {
  const modules = lines(["library", ...services.map((n) => `apps/app${n}`)], (each) => `<module>${each}</module>`);
  const usesLibrary = `<dependencies><dependency>${coordinates("library")}</dependency></dependencies>\n`;
  return {
    "pom.xml": pom("all", `<packaging>pom</packaging>\n<modules>\n${modules}</modules>\n`),
    "library/pom.xml": pom("library"),
    [`library/${SOURCES}/bench/Shared.java`]: SHARED,
    ...filesOf(services, (n) => ({
      [`library/${SOURCES}/bench/services/Service${n}.java`]: service(n, "services"),
      ...projectFiles(`app${n}`, "java", `apps/app${n}/`),
      [`apps/app${n}/pom.xml`]: pom(`app${n}`, usesLibrary),
      [`apps/app${n}/${SOURCES}/app/App.java`]: app(["services"], [n]),
    })),
  };
}

module.exports = { name: "Java", grammar: "java", extension: ".java", project, monorepo };
