import { analyse, expectMarkedApplies } from "../../harness/source";

const APPLY = `output.applyValue(v -> new com.pulumi.aws.s3.Bucket(v));`;
const main = (body: string, name = "App") =>
  `package app; class ${name} { public static void main(String[] a) { ${body} } }`;
const dead = (name: string) => `package app; public class ${name} { ${name}() { ${APPLY} } }`;
const live = (name: string) => `${dead(name)} // FINDING`;
const pom = (id: string, more = "") =>
  `<project><groupId>acme</groupId><artifactId>${id}</artifactId>${more}</project>`;
const needs = (id: string, scope = "compile") =>
  `<dependencies><dependency><groupId>acme</groupId><artifactId>${id}</artifactId><scope>${scope}</scope></dependency></dependencies>`;
const SOURCES = "src/main/java/app";
const BASE = { "infra/Pulumi.yaml": "name: p\nruntime: java\n", [`infra/${SOURCES}/App.java`]: main("new Used();") };

test.each([
  [
    "the classes that main uses, and no tests or build output",
    {
      "infra/pom.xml": pom("infra"),
      [`infra/${SOURCES}/Used.java`]: live("Used"),
      [`infra/${SOURCES}/Unused.java`]: dead("Unused"),
      "infra/src/test/java/app/Try.java": main(APPLY, "Try"),
      "infra/target/generated/app/Used.java": dead("Used"),
    },
  ],
  [
    "only the configured main class",
    {
      "infra/pom.xml": pom("infra", "<properties><mainClass>app.App</mainClass></properties>"),
      [`infra/${SOURCES}/Used.java`]: live("Used"),
      [`infra/${SOURCES}/Tool.java`]: main(APPLY, "Tool"),
    },
  ],
  [
    "a Maven module that it depends on",
    {
      "pom.xml": pom("root", "<modules><module>infra</module><module>libs/deep/shared</module></modules>"),
      "infra/pom.xml": pom("infra", needs("common")),
      "libs/deep/shared/pom.xml": pom("common"),
      [`libs/deep/shared/${SOURCES}/Used.java`]: live("Used"),
      "other/pom.xml": pom("other"),
      [`other/${SOURCES}/Used.java`]: dead("Used"),
    },
  ],
  [
    "a Maven library beside it",
    {
      "infra/pom.xml": pom("infra", needs("lib")),
      "lib/pom.xml": pom("lib"),
      [`lib/${SOURCES}/Used.java`]: live("Used"),
    },
  ],
  [
    "no module that only its tests depend on",
    {
      "infra/pom.xml": pom("i", needs("lib", "test")),
      "lib/pom.xml": pom("lib"),
      [`lib/${SOURCES}/Used.java`]: dead("Used"),
    },
  ],
  [
    "Gradle projects that it depends on",
    {
      "settings.gradle.kts": `include("infra", "libs:a", "shared-b")`,
      "infra/build.gradle.kts": `dependencies { implementation(project(":libs:a")) }`,
      "libs/a/build.gradle": `dependencies { api projects.sharedB }`,
      [`shared-b/${SOURCES}/Used.java`]: live("Used"),
    },
  ],
  [
    "a source folder outside the module",
    { "infra/build.gradle": `sourceSets.main.java.srcDirs += ['../common']`, "common/app/Used.java": live("Used") },
  ],
  [
    "a Gradle subproject below the project file",
    {
      "infra/settings.gradle": "include('app')",
      "infra/app/build.gradle": "",
      [`infra/${SOURCES}/App.java`]: "",
      [`infra/app/${SOURCES}/App.java`]: `${main(APPLY)} // FINDING`,
    },
  ],
  [
    "a class that is used through a static import",
    {
      [`infra/${SOURCES}/App.java`]: main("make();").replace(";", "; import static app.Tools.make;"),
      [`infra/${SOURCES}/Tools.java`]: `package app; class Tools { static void make() { ${APPLY} } } // FINDING`,
    },
  ],
  [
    "every class, when a framework finds them",
    { [`infra/${SOURCES}/App.java`]: main("SpringApplication.run();"), [`infra/${SOURCES}/Bean.java`]: live("Bean") },
  ],
  [
    "a JBang script",
    {
      "infra/Pulumi.yaml": "name: p\nruntime:\n  name: java\n  options:\n    binary: main.java\n",
      "infra/main.java": `void main() { ${APPLY} } // FINDING`,
    },
  ],
])("a preview covers %s", (_, files) => expectMarkedApplies({ ...BASE, ...files }, "infra"));

test.each([
  ["src/main/kotlin/App.kt", "is written in Kotlin"],
  ["src/main/scala/App.scala", "is written in Scala"],
  ["src/test/java/AppTest.java", "has no Java files"],
])("a program with only %s is reported as unchecked", async (name, reason) => {
  const { unchecked } = await analyse({ "Pulumi.yaml": "name: p\nruntime: java\n", [name]: "" }, ".");
  expect(unchecked.map((each) => each.reason)).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ["a module import", "import module java.base;", ""],
  ["unnamed variables", "", "for (var _ : all()) f(_ -> g()); switch (x) { case A(var _) -> f(); default -> {} }"],
  ["a qualified record pattern", "", "if (x instanceof Shape.Circle(var r)) f(r);"],
  ["statements before super", "", "class B extends A { B() { f(); super(g()); } }"],
])("recent syntax hides nothing: %s", (_, head, code) =>
  expectMarkedApplies({ "App.java": `${head}\nclass App { void run() {\n${code}\n${APPLY} } } // FINDING` }),
);

test("an apply is found after a broken statement", async () => {
  expect((await analyse({ "App.java": main(`int = = 1;\n${APPLY}`) })).creatingApplies).toHaveLength(1);
});
