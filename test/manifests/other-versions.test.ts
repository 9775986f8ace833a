import { type Files, load, projectFile } from "../project/load";

type Case = [name: string, files: Files, pins: string[]];

/** The project is in `app`, so that a case can put files above it. */
function describeVersions(runtime: string, cases: Case[], broken: [file: string, text: string, problem: string][]) {
  const project = { "app/Pulumi.yaml": projectFile(runtime) };
  describe(`a ${runtime} project's versions`, () => {
    test.each(cases)("%s", async (_name, files, expected) => {
      const { pins, problems } = await load({ ...project, ...files }, "app");
      expect([pins, problems]).toEqual([expected, []]);
    });
    test.each(broken)("a broken %s is an error: %j", async (file, text, problem) => {
      expect((await load({ ...project, [file]: text }, "app")).problems).toEqual([`${file}:${problem}`]);
    });
  });
}

const requirement = (text: string, pin?: string): Case => [
  JSON.stringify(text),
  { "app/requirements.txt": text },
  pin ? [`${pin} app/requirements.txt:1`] : [],
];
const locked = (name: string, version: string, more = "") =>
  `[[package]]\nname = "${name}"\nversion = "${version}"\n${more}\n`;

describeVersions(
  "python",
  [
    requirement("pulumiverse-time==0.0.16", "time 0.0.16"),
    requirement("Pulumiverse_Time == 0.0.16  # why", "time 0.0.16"),
    requirement("pulumiverse.time[a,b]===0.0.16", "time 0.0.16"),
    requirement('pulumi_aws (==6.8) ; python_version == "3.9"', "aws 6.8.0"),
    requirement("pulumi-aws>=6,==v06.8.0.0", "aws 6.8.0"),
    requirement("pulumi-aws==6.8.0 \\\n  --hash=sha256:ab \\\n  --hash=sha256:cd", "aws 6.8.0"),
    requirement("pulumi-aws\\\n==6.8.0", "aws 6.8.0"),
    requirement("pulumi-aws-native==0.7.0a17", "aws-native 0.7.0-alpha.17"),
    requirement("pulumi-aws==6.8.0RC1.dev2", "aws 6.8.0-rc.1.dev.2"),
    requirement("pulumi-aws==6.8.0.post1+local", "aws 6.8.0"),
    requirement("pulumi-aws==6.*", "aws 6"),
    requirement("pulumi-aws~=6.8.0", "aws >=6.8.0 <=6.8"),
    requirement("pulumi-aws>=6.8.0,!=6.9.0 ; python_version == '3.9'", "aws >=6.8.0 <6.9.0 || >=6.8.0 >6.9.0"),
    requirement("pulumi-aws", "aws *"),
    requirement("pulumi-aws<7 --hash=sha256:ab", "aws <7.0.0"),
    [
      "a constraint on a range",
      { "app/requirements.txt": "pulumi-aws>=6\n-c c.txt", "app/c.txt": "pulumi-aws==6.8.0" },
      ["aws 6.8.0 app/c.txt:1"],
    ],
    [
      "Pipfile.lock, over a range and less an SDK from a folder",
      {
        "app/requirements.txt": "pulumi-aws>=6\nrequests==2",
        "app/Pipfile.lock":
          '{"default": {"pulumi-tls": {"path": "a"}},\n"develop": {"pulumi-aws": {"version": "==6.8.0"}}}',
      },
      ["aws 6.8.0 app/Pipfile.lock:2"],
    ],
    [
      "Pipfile",
      { "app/Pipfile": '[packages]\npulumi-aws-native = "*"\npulumi-aws = {version = "==6.8.0"}' },
      ["aws-native * app/Pipfile:2", "aws 6.8.0 app/Pipfile:3"],
    ],
    [
      "pdm.lock, less an SDK from a folder",
      { "app/pdm.lock": locked("pulumi-aws", "6.8.0") + locked("pulumi-tls", "4.9.0", 'path = "./a"') },
      ["aws 6.8.0 app/pdm.lock:3"],
    ],
    [
      "pylock.toml, less an SDK from a repository",
      {
        "app/pylock.toml": (locked("pulumi-aws", "6.8.0") + locked("pulumi-tls", "4.9.0", "[packages.vcs]")).replaceAll(
          "[[package]]",
          "[[packages]]",
        ),
      },
      ["aws 6.8.0 app/pylock.toml:3"],
    ],
    [
      "nothing that uv takes from a folder",
      {
        "app/pyproject.toml":
          '[project]\ndependencies = ["pulumi-aws==6.8.0"]\n[tool.uv.sources]\npulumi_aws = { path = "a" }',
      },
      [],
    ],
    requirement("# pulumi-aws==6.8.0"),
    requirement("pulumi-time==0.0.16\npulumi==3.0.0"),
    requirement("-e .\n--pre\nsdks/time\ngit+https://example.com/a#egg=a\npulumi-aws @ file:///a\n-r absent.txt"),
    [
      "includes and constraints, in a circle",
      {
        "app/requirements.txt": "-r ../base.txt",
        "base.txt": "--requirement=app/requirements.txt\npulumi-aws==6.8.0\n-c limits.txt",
        "limits.txt": "pulumi-gcp==8.8.0",
      },
      ["aws 6.8.0 base.txt:2", "gcp 8.8.0 limits.txt:1"],
    ],
    [
      "poetry.lock, over other pins",
      { "app/poetry.lock": locked("a", "1") + locked("pulumi_aws", "6.8.0"), "app/requirements.txt": "pulumi-aws==1" },
      ["aws 6.8.0 app/poetry.lock:7"],
    ],
    [
      "the toolchain that the project names",
      {
        "app/Pulumi.yaml": projectFile("{name: python, options: {toolchain: pip}}"),
        "app/poetry.lock": locked("pulumi-aws", "6.8.0"),
        "app/requirements.txt": "pulumi-aws==7",
      },
      ["aws 7.0.0 app/requirements.txt:1"],
    ],
    [
      "uv.lock, less an SDK from a folder",
      {
        "app/uv.lock":
          locked("pulumi-aws", "6.8.0") + locked("pulumi-tls", "4.9.0", 'source = { editable = "sdks/tls" }'),
      },
      ["aws 6.8.0 app/uv.lock:3"],
    ],
    [
      "a uv workspace, less what a sibling needs",
      {
        "app/pyproject.toml": "",
        "uv.lock":
          locked(
            "app",
            "1",
            'source = { virtual = "app" }\ndependencies = [{ name = "pulumi-aws", version = "7.0.0" }]',
          ) +
          locked("pulumi-aws", "6.8.0") +
          locked("pulumi-aws", "7.0.0") +
          locked("pulumi-gcp", "8.8.0"),
      },
      ["aws 7.0.0 uv.lock:12"],
    ],
    [
      "pyproject.toml",
      { "app/pyproject.toml": '[project]\ndependencies = [\n  "pulumi-gcp>=8",\n  "pulumi-aws==6.8.0",\n]' },
      ["gcp >=8.0.0 app/pyproject.toml:3", "aws 6.8.0 app/pyproject.toml:4"],
    ],
    [
      "Poetry's tables",
      {
        "app/pyproject.toml":
          '[tool.poetry.dependencies]\npulumi-aws = "6.8.0"\npulumi-gcp = "^8.8.0"\npulumi-tls = { version = "==4.9" }',
      },
      ["aws 6.8.0 app/pyproject.toml:2", "gcp ^8.8.0 app/pyproject.toml:3", "tls 4.9.0 app/pyproject.toml:4"],
    ],
  ],
  [
    ["app/requirements.txt", "a\npulumi-aws=6.8.0", "2: is not a requirement that pip can read"],
    ["app/requirements.txt", "<<<<<<< HEAD", "1: is not a requirement that pip can read"],
    ["app/uv.lock", "a = 1\nb = hunter2", "2: is not valid TOML: invalid value"],
  ],
);

const AWS = "github.com/pulumi/pulumi-aws/sdk/v6";
const goMod = (name: string, text: string, pin?: string, line = 2): Case => [
  name,
  { "app/go.mod": `module app\n${text}` },
  pin ? [`${pin} app/go.mod:${line}`] : [],
];

describeVersions(
  "go",
  [
    goMod("one line", `require ${AWS} v6.8.0`, "aws 6.8.0"),
    goMod("a block", `require(\n\t// why\n\t"${AWS}" v6.8.0 // indirect\n)\nrequire ()`, "aws 6.8.0", 4),
    goMod("no major suffix", "require github.com/pulumiverse/pulumi-time/sdk v0.0.16", "time 0.0.16"),
    goMod("azure-native", "require github.com/pulumi/pulumi-azure-native-sdk/v2 v2.1.0", "azure-native 2.1.0"),
    goMod("a replacement", `require ${AWS} v6.8.0\nreplace ${AWS} => ${AWS} v6.9.0`, "aws 6.9.0", 3),
    goMod("a replacement of another version", `require ${AWS} v6.8.0\nreplace ${AWS} v6.1.0 => ./a`, "aws 6.8.0"),
    goMod("a replacement by a folder", `require ${AWS} v6.8.0\nreplace (\n${AWS} v6.8.0 => ../a\n)`),
    goMod(
      "a replacement by a fork",
      `require ${AWS} v6.8.0\nreplace ${AWS} => github.com/acme/pulumi-aws/sdk/v6 v6.8.0`,
    ),
    goMod("a pseudo-version", "require github.com/pulumiverse/pulumi-time/sdk v0.0.0-20231010123146-089d7304da13"),
    goMod(
      "an exclusion",
      `exclude ${AWS} v6.8.0\nretract [v1.0.0, v1.1.0]\nrequire github.com/pulumi/pulumi/sdk/v3 v3.1.0`,
    ),
    ["a module above the project", { "go.mod": `require ${AWS} v6.8.0` }, ["aws 6.8.0 go.mod:1"]],
    [
      "a workspace's replacement",
      { "app/go.mod": `require ${AWS} v6.8.0`, "go.work": `use ./app\nreplace ${AWS} => ${AWS} v6.9.0` },
      ["aws 6.9.0 go.work:2"],
    ],
  ],
  [
    ["app/go.mod", `module a\nrequire (\n${AWS} v6.8.0`, "2: is not valid: a block has no closing parenthesis"],
    ["app/go.mod", `require ${AWS}`, "1: is not valid: `require` takes a module and a version"],
    ["app/go.mod", "<<<<<<< HEAD", "1: is not valid: expected a directive"],
  ],
);

const msbuild = (items: string, properties = "") =>
  `<Project>\n<PropertyGroup>${properties}</PropertyGroup>\n<ItemGroup>${items}</ItemGroup></Project>`;
const reference = (attributes: string) => `<PackageReference Include="Pulumi.Aws" ${attributes} />`;
const csproj = (name: string, text: string, pin?: string): Case => [
  name,
  { "app/App.csproj": text },
  pin ? [`${pin} app/App.csproj:3`] : [],
];
const CENTRAL = msbuild(
  '<PackageVersion Include="pulumi.aws" Version="6.8.0" /><PackageVersion Include="Pulumi.Gcp" Version="8.8.0" />',
);

describeVersions(
  "dotnet",
  [
    csproj("an attribute", msbuild(reference('Version="6.8.0"')), "aws 6.8.0"),
    csproj("brackets", msbuild(reference("Version='[6.8]'")), "aws 6.8.0"),
    csproj(
      "a child element",
      msbuild('<PackageReference Include="Pulumiverse.Time"><Version> 0.0.16 </Version></PackageReference>'),
      "time 0.0.16",
    ),
    csproj("any case", msbuild('<packagereference include="PULUMI.AWSNATIVE" version="0.7.0.0"/>'), "aws-native 0.7.0"),
    csproj(
      "a property",
      msbuild(reference('Version="$(aws)"'), "<Major>6</Major><Aws>$(Major).8.0</Aws>"),
      "aws 6.8.0",
    ),
    csproj(
      "a default",
      msbuild(reference('Version="$(V)"'), `<V>6.8.0</V><V Condition="'$(V)' == ''">1.0</V>`),
      "aws 6.8.0",
    ),
    csproj("a conditional property", msbuild(reference('Version="$(V)"'), '<V>6.8.0</V><V Condition="$(CI)">7.0</V>')),
    csproj("a circular property", msbuild(reference('Version="$(V)"'), "<V>$(V)$(V)</V>")),
    csproj("a floating version", msbuild(reference('Version="6.*"')), "aws 6.*"),
    csproj("a range", msbuild(reference('Version="[6.8.0,7.0)"')), "aws >=6.8.0 <7.0.0"),
    [
      "packages.lock.json, over a range",
      {
        "app/App.csproj": msbuild(reference('Version="6.*"')),
        "app/packages.lock.json":
          '{"dependencies": {"net8.0": {"Pulumi.Tls": {"type": "Project"},\n"Pulumi.Aws": {"resolved": "6.8.0"}}}}',
      },
      ["aws 6.8.0 app/packages.lock.json:2"],
    ],
    csproj("a comment", msbuild(`<!-- ${reference('Version="6.8.0"')} -->`)),
    [
      "central versions, of which only referenced ones count",
      { "app/App.csproj": msbuild(reference("")), "Directory.Packages.props": CENTRAL },
      ["aws 6.8.0 Directory.Packages.props:3"],
    ],
    [
      "an override of a central version",
      { "app/App.fsproj": msbuild(reference('VersionOverride="7.0.0"')), "Directory.Packages.props": CENTRAL },
      ["aws 7.0.0 app/App.fsproj:3"],
    ],
    [
      "Directory.Build.props",
      {
        "app/App.csproj": msbuild('<PackageReference Update="Pulumi.Aws" Version="$(V)" />'),
        "Directory.Build.props": msbuild(reference('Version="1.0.0"'), "<V>6.8.0</V>"),
      },
      ["aws 6.8.0 app/App.csproj:3"],
    ],
    [
      "the project that main names",
      {
        "app/Pulumi.yaml": projectFile("dotnet", "main: src/B.csproj"),
        "app/src/A.csproj": msbuild(reference('Version="1.0.0"')),
        "app/src/B.csproj": msbuild(reference('Version="6.8.0"')),
      },
      ["aws 6.8.0 app/src/B.csproj:3"],
    ],
  ],
  [["app/App.csproj", "<Project>\n<hunter2></Project>", "2: is not valid XML: missing end tag"]],
);

const dependency = (version?: string, group = "com.pulumi") =>
  `<dependencies><dependency><groupId>${group}</groupId><artifactId>aws</artifactId>
   ${version ? `<version>${version}</version>` : ""}</dependency></dependencies>`;
const pom = (body: string) =>
  `<?xml version="1.0"?><project xmlns="http://maven.apache.org/POM/4.0.0">${body}</project>`;
const maven = (name: string, body: string, pin?: string): Case => [
  name,
  { "app/pom.xml": pom(body) },
  pin ? [`${pin} app/pom.xml:2`] : [],
];
const managed = (version: string) => `<dependencyManagement>${dependency(version)}</dependencyManagement>`;
const CHILD = pom(`<parent><artifactId>base</artifactId></parent><properties><v>6.8.0</v></properties>${dependency()}`);

const CATALOGUE = `[versions]
aws = "6.8.0"
[libraries]
pulumi-aws = { module = "com.pulumi:aws", version.ref = "aws" }
tls = { group = "com.pulumi", name = "tls", version = { strictly = "[4.9, 4.10[" } }
pulumi_time = "com.pulumiverse:time:0.0.16"
unused = "com.pulumi:gcp:8.8.0"
[bundles]
more = ["tls", "pulumi-time"]`;

describeVersions(
  "java",
  [
    maven("a version", `<name>J&oslash;rn</name>${dependency("6.8.0")}`, "aws 6.8.0"),
    maven("brackets", dependency("[6.8.0]"), "aws 6.8.0"),
    maven("a comment in the version", dependency("<!-- 7.0.0 --> 6.8.0"), "aws 6.8.0"),
    maven(
      "a property",
      `<properties><aws.version>6.8.0</aws.version></properties>${dependency("${aws.version}")}`,
      "aws 6.8.0",
    ),
    maven("dependencyManagement", managed("6.8.0") + dependency(), "aws 6.8.0"),
    maven("a managed version that nothing uses", managed("6.8.0")),
    maven("a range", dependency("(,6.8.0]"), "aws <=6.8.0"),
    maven("another group", dependency("6.8.0", "com.acme")),
    maven("a comment", `<!-- ${dependency("6.8.0")} -->`),
    [
      "a prefix",
      { "app/pom.xml": `<m:project xmlns:m="m">${dependency("6.8.0").replace(/<\/?/g, "$&m:")}</m:project>` },
      ["aws 6.8.0 app/pom.xml:2"],
    ],
    [
      "a parent",
      { "app/pom.xml": CHILD, "pom.xml": pom(`<artifactId>base</artifactId>${managed("${v}")}`) },
      ["aws 6.8.0 pom.xml:2"],
    ],
    ["a POM above that is not the parent", { "app/pom.xml": CHILD, "pom.xml": pom(managed("6.8.0")) }, []],
    [
      "coordinates in a Gradle script",
      {
        "app/build.gradle":
          "// 'com.pulumi:gcp:8.8.0'\nurl 'https://a'; api 'com.pulumi:aws:6.8.0!!'\napi(\"com.pulumi:tls:4.+\")",
      },
      ["aws 6.8.0 app/build.gradle:2", "tls 4.* app/build.gradle:3"],
    ],
    [
      "Gradle's lock in a subproject, less what only tests use",
      {
        "app/settings.gradle": "",
        "app/a/build.gradle": "api 'com.pulumi:aws:6.+'",
        "app/a/gradle.lockfile":
          "# why\ncom.pulumi:aws:6.8.0=compileClasspath,runtimeClasspath\ncom.pulumi:aws:7.0.0=testRuntimeClasspath\nempty=",
      },
      ["aws 6.8.0 app/a/gradle.lockfile:2"],
    ],
    [
      "what a script takes from Gradle's catalogue",
      {
        "app/build.gradle.kts": "api(libs.pulumi.aws)\napi(libs.bundles.more.get())",
        "gradle/libs.versions.toml": CATALOGUE,
      },
      [
        "aws 6.8.0 gradle/libs.versions.toml:2",
        "tls >=4.9.0 <4.10.0 gradle/libs.versions.toml:5",
        "time 0.0.16 gradle/libs.versions.toml:6",
      ],
    ],
    [
      "Maven before Gradle",
      { "app/pom.xml": pom(dependency("6.8.0")), "app/build.gradle": "api 'com.pulumi:aws:7.0.0'" },
      ["aws 6.8.0 app/pom.xml:2"],
    ],
    [
      "the executor that the project names",
      {
        "app/Pulumi.yaml": projectFile("{name: java, options: {use-executor: gradle}}"),
        "app/pom.xml": pom(dependency("6.8.0")),
        "app/build.gradle": "api 'com.pulumi:aws:7.0.0'",
      },
      ["aws 7.0.0 app/build.gradle:1"],
    ],
  ],
  [["app/pom.xml", "\n<project a=hunter2/>", "2: is not valid XML: attribute value expected"]],
);
