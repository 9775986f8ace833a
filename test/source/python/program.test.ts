import { analyse, expectMarkedApplies, type Files } from "../../harness/source";

const PROJECT = "name: p\nruntime: python\n";
const AWS = "import pulumi_aws as aws\n";
const APPLY = `out.apply(lambda v: aws.s3.Bucket("b"))`;
const UNSAFE = AWS + APPLY;
const FOUND = `${UNSAFE} # FINDING`;
const HELPER = `${AWS}def make(value):\n    aws.s3.Bucket("b")\n`;

const preview = (files: Files) => expectMarkedApplies({ "app/Pulumi.yaml": PROJECT, ...files }, "app");
const entry = (head: string, callback = "make") => ({ "app/__main__.py": `${head}\nout.apply(${callback}) # FINDING` });

describe("a helper is followed", () => {
  test.each<[string, Files]>([
    ["beside the entry", { ...entry("from lib import make"), "app/lib.py": HELPER }],
    ["by a dotted name", { ...entry("import a.b.c", "a.b.c.make"), "app/a/__init__.py": "", "app/a/b/c.py": HELPER }],
    ["as a submodule", { ...entry("from a import b as c", "c.make"), "app/a/b.py": HELPER }],
    [
      "through a package's own imports",
      {
        ...entry("from a import make"),
        "app/a/__init__.py": "from .b.c import *",
        "app/a/b/c.py": "from ..d import make",
        "app/a/d.py": HELPER,
      },
    ],
    [
      "through `from . import`",
      { ...entry("import a", "a.b.make"), "app/a/__init__.py": "from . import b", "app/a/b.py": HELPER },
    ],
    [
      "under an import that may fail",
      { ...entry("try:\n    from lib import make\nexcept ImportError:\n    make = None"), "app/lib.py": HELPER },
    ],
    ["in a src layout", { ...entry("from a.b import make"), "src/a/__init__.py": "", "src/a/b.py": HELPER }],
    ["at the repository's root", { ...entry("from shared.b import make"), "shared/b.py": HELPER }],
    [
      "in a namespace of two folders",
      { ...entry("from acme.b import make"), "app/acme/a.py": "", "src/acme/b.py": HELPER },
    ],
    [
      "past folders named like the SDKs",
      { ...entry("from lib import make"), "app/lib.py": HELPER, "pulumi_aws/notes.txt": "" },
    ],
    [
      "into a generated SDK",
      {
        ...entry("import pulumi_acme", `lambda v: pulumi_acme.Zone("z")`),
        "app/pulumi_acme/__init__.py": "",
        "app/pulumi_acme/_utilities.py": "",
      },
    ],
  ])("%s", (_, files) => preview(files));

  const shared = { "libs/net/src/net/__init__.py": HELPER, "libs/net/pyproject.toml": "" };
  test.each<[string, Files]>([
    ["an editable requirement", { "app/requirements.txt": "pulumi\n-e ../libs/net # ours\n" }],
    [
      "an included requirement",
      { "app/requirements.txt": "-r base.txt", "app/base.txt": "-r base.txt\nnet @ file:../libs/net" },
    ],
    ["Poetry", { "app/pyproject.toml": `[tool.poetry.dependencies]\nnet = { path = "../libs/net", develop = true }` }],
    ["uv's sources", { "app/pyproject.toml": `[tool.uv.sources]\nnet = { path = "../libs/net" }` }],
    ["a uv workspace", { "pyproject.toml": `[tool.uv.workspace]\nmembers = ["libs/*"]` }],
    ["setuptools", { "pyproject.toml": `[tool.setuptools.packages.find]\nwhere = ["libs/net/src"]` }],
    [
      "a dependency's dependency",
      { "app/requirements.txt": "../libs/base", "libs/base/Pipfile": `[packages]\nnet = { path = "../net" }` },
    ],
    [
      "a requirement beside a broken manifest",
      { "app/requirements.txt": "../libs/net", "app/pyproject.toml": "path = = " },
    ],
  ])("through %s", (_, files) => preview({ ...entry("from net import make"), ...shared, ...files }));

  test.each([
    `sys.path.append("../libs/net/src")`,
    `sys.path.insert(0, os.path.abspath(os.path.join(os.path.dirname(__file__), os.pardir, "libs/net/src")))`,
    `ROOT = Path(__file__).resolve().parents[1]\nsys.path.insert(0, str(ROOT / "libs" / "net" / "src"))`,
    `sys.path += [f"{Path.cwd().parent}/libs/net/src"]`,
    `for folder in ["../other", "../libs/net/src"]:\n    site.addsitedir(folder)`,
    "import paths",
  ])("after %s", (code) =>
    preview({
      ...entry(`import sys\n${code}\nfrom net import make`),
      ...shared,
      "app/paths.py": `import sys\nsys.path.append("../libs/net/src")`,
    }),
  );

  test("from shared code to other code on the program's path", () =>
    preview({
      ...entry(`import sys\nsys.path.extend(["../x/one", "../y/two"])\nfrom a import make`),
      "x/one/a.py": "from b import make",
      "y/two/b.py": HELPER,
    }));
});

describe("a preview covers what the entry point reaches", () => {
  test.each<[string, Files]>([
    [
      "imports, not other files or tests",
      { "app/__main__.py": "import a", "app/a.py": FOUND, "app/test_a.py": UNSAFE },
    ],
    [
      "each package on the way",
      {
        "app/__main__.py": "from a.b import c",
        "app/a/__init__.py": FOUND,
        "app/a/b/c.py": FOUND,
        "app/a/d.py": UNSAFE,
      },
    ],
    [
      "main as a file",
      {
        "app/Pulumi.yaml": `${PROJECT}main: src/go.py`,
        "app/src/go.py": "import a",
        "app/src/a.py": FOUND,
        "app/__main__.py": UNSAFE,
      },
    ],
    ["main as a folder", { "app/Pulumi.yaml": `${PROJECT}main: ../infra/`, "infra/__main__.py": FOUND }],
    ["a component provider's package", { "app/PulumiPlugin.yaml": "runtime: python", "app/site/__init__.py": FOUND }],
    [
      "not an import for the type checker",
      {
        "app/__main__.py": "if typing.TYPE_CHECKING:\n    import a\nelse:\n    import b",
        "app/a.py": UNSAFE,
        "app/b.py": FOUND,
      },
    ],
    [
      "not a package's file that is named like another module",
      { "app/__main__.py": "import a", "app/a/__init__.py": "import secrets", "app/a/secrets.py": UNSAFE },
    ],
    [
      "not an installed package",
      {
        "app/__main__.py": `import sys\nsys.path.append("venv/site-packages")\nimport a`,
        "app/venv/site-packages/a.py": UNSAFE,
      },
    ],
    [
      "a script's block only in the entry",
      {
        "app/Pulumi.yaml": `${PROJECT}main: go.py`,
        "app/go.py": `${AWS}import a\nif __name__ == "__main__":\n    ${APPLY} # FINDING`,
        "app/a.py": `${AWS}if __name__ == "__main__":\n    ${APPLY}`,
      },
    ],
    [
      "modules imported by name",
      {
        "app/__main__.py": `import importlib\nfor m in ["a"]: importlib.import_module(m)`,
        "app/a.py": FOUND,
        "app/b.py": UNSAFE,
      },
    ],
    [
      "any module of a package",
      {
        "app/__main__.py": `from importlib import import_module\nimport_module(f"stacks.{name}")`,
        "app/stacks/dev.py": FOUND,
        "app/stacks/test_dev.py": UNSAFE,
      },
    ],
  ])("%s", (_, files) => preview(files));

  const library = (used: boolean, before = "") =>
    `${AWS}${before}\ndef deploy():\n    ${APPLY}${used ? " # FINDING" : ""}`;
  test.each([
    ["not what it leaves unused", "from shared import lib", library(false)],
    ["what it calls", "from shared import lib\nlib.deploy()", library(true)],
    [
      "what a function imports under an alias",
      "def f():\n    from shared.lib import deploy as go\n    go()",
      library(true),
    ],
    ["what a decorator registers", "from shared import lib", library(true, "@register")],
    ["what getattr can pick", "from shared import lib\ngetattr(lib, name)()", library(true)],
    ["what globals() can pick", "from shared import lib", library(true, "run = lambda name: globals()[name]()")],
  ])("of a library, %s", (_, main, lib) => preview({ "app/__main__.py": main, "shared/lib.py": lib }));
});

test.each<[string, Files, string, RegExp]>([
  ["no entry point", {}, "missing", /no __main__\.py/],
  ["a main that is not there", { "Pulumi.yaml": `${PROJECT}main: gone.py` }, "missing", /`main`/],
  [
    "a computed import",
    { "__main__.py": "import importlib\nimportlib.import_module(name)" },
    "unsupported",
    /computed/,
  ],
  ["exec", { "__main__.py": "exec(open(path).read())" }, "unsupported", /computed/],
  ["a broken callback", { "__main__.py": `${AWS}out.apply(lambda v: aws.s3.Bucket("b" ((` }, "syntax", /hide/],
  ["deep nesting", { "__main__.py": "[".repeat(50_000) + "]".repeat(50_000) }, "too-large", /nested/],
])("unchecked source: %s", async (_, files, cause, reason) => {
  const { unchecked } = await analyse({ "Pulumi.yaml": PROJECT, ...files }, ".");
  expect(unchecked).toMatchObject([{ cause, reason: expect.stringMatching(reason) }]);
});

test("a syntax error hides nothing elsewhere in the file", async () => {
  const { creatingApplies } = await analyse({ "a.py": `${AWS}x = = 1 $\n${APPLY}` });
  expect(creatingApplies).toHaveLength(1);
});
