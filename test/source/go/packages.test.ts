import { analyse, expectMarkedApplies, type Files } from "../../harness/source";
import { applying, BUCKET, creating, file, HELPER, main, MODULE, PROJECT } from "./program";

const EXPORTED = `func Store(ctx *pulumi.Context) { ${BUCKET} }`;
const LIBRARY = { "lib/go.mod": "module example.com/lib\n", "lib/kit/kit.go": file("kit", EXPORTED) };
const USES_KIT = main(creating("kit.Store(ctx)"), "", `"example.com/lib/kit"`);
const APP = { "app/Pulumi.yaml": PROJECT["Pulumi.yaml"], "app/main.go": USES_KIT };
const bad = (name: string, mark = creating) => `func ${name}(ctx *pulumi.Context) {\n${mark(BUCKET)}\n}`;

describe("imports", () => {
  test.each<[string, Files]>([
    ["another file of the package", { "main.go": main(creating("store(ctx)")), "b.go": file("main", HELPER) }],
    [
      "a method in a third file",
      {
        "main.go": main(creating("Kit{}.Add(ctx)")),
        "a.go": "package main\ntype Kit struct{}\n",
        "b.go": file("main", `func (Kit) Add(ctx any) { ${BUCKET} }`),
      },
    ],
    [
      "a package that is not named after its folder",
      { "main.go": main(creating("kit.Store(ctx)"), "", `"example.com/infra/v2"`), "v2/a.go": file("kit", EXPORTED) },
    ],
    [
      "a dot import",
      { "main.go": main(creating("Store(ctx)"), "", `. "example.com/infra/kit"`), "kit/a.go": file("kit", EXPORTED) },
    ],
    ["not another package's name", { "main.go": main(applying("Store(ctx)")), "kit/a.go": file("kit", EXPORTED) }],
    [
      "not another file's import",
      {
        "main.go": main(applying(`b.NewQueue(ctx, v, nil)`)),
        "b.go": file("main", "", `b "github.com/pulumi/pulumi-b/sdk/go/b"`),
      },
    ],
    ["not a test's helper", { "main.go": main(applying("store(ctx)")), "a_test.go": file("main", HELPER) }],
    [
      "not an ignored file's helper",
      { "main.go": main(applying("store(ctx)")), "gen.go": `//go:build ignore\n\n${file("main", HELPER)}` },
    ],
    ["from a test into its package", { "a_test.go": main(creating("store(ctx)")), "b.go": file("main", HELPER) }],
    [
      "a generated SDK, which is not parsed",
      {
        "main.go": main(creating("db.NewTable(ctx, v, nil)"), "", `"example.com/infra/sdks/acme/db"`),
        "sdks/acme/pulumi-plugin.json": "{}",
        "sdks/acme/db/table.go": "package db\n",
      },
    ],
  ])("%s", (_, files) => expectMarkedApplies({ ...MODULE, ...files }));
});

describe("a program", () => {
  test.each<[string, Files]>([
    ["a local replacement", { "app/go.mod": "module app\nreplace example.com/lib => ../lib\n" }],
    [
      "a block, quotes and CRLF",
      { "app/go.mod": 'module "app" // it\r\nreplace (\r\n\t"example.com/lib" v1.0.0 => ../lib // here\r\n)\r\n' },
    ],
    ["a workspace", { "app/go.mod": "module app\n", "go.work": "use (\n./app\n./lib\n)\n" }],
    [
      "its replacements from a library",
      {
        "app/go.mod": "module app\nreplace example.com/lib => ../lib\nreplace example.com/base => ../base\n",
        "lib/go.mod": "module example.com/lib\nrequire example.com/base v1.0.0\n",
        "lib/kit/kit.go": file("kit", "func Store(ctx any) { base.Store(ctx) }", `"example.com/base"`),
        "base/go.mod": "module example.com/base\n",
        "base/base.go": file("base", EXPORTED),
      },
    ],
  ])("follows %s", (_, files) => expectMarkedApplies({ ...LIBRARY, ...APP, ...files }, "app"));

  test("does not take a published module for the repository's copy", () => {
    const files = { "app/go.mod": "module app\nrequire example.com/lib v1.0.0\n" };
    return expectMarkedApplies(
      { ...LIBRARY, ...APP, ...files, "app/main.go": USES_KIT.replace(" // FINDING", "") },
      "app",
    );
  });

  test("counts only code that it can run", () =>
    expectMarkedApplies(
      {
        ...PROJECT,
        "main.go": main(
          "own(ctx)\nkit.Used(ctx)\nkit.Open()",
          "",
          `"example.com/infra/kit"`,
          `_ "example.com/infra/boot"`,
        ),
        "own.go": file("main", `${bad("own")}\n${bad("spare", applying)}`),
        "main_test.go": file("main", bad("init", applying)),
        "_draft.go": file("main", bad("init", applying)),
        "kit/a.go": file(
          "kit",
          `${bad("Used")}\n${bad("Unused", applying)}\nfunc Open() fmt.Stringer { return &Live{} }`,
        ),
        "kit/b.go": file("kit", `type Live struct{}\ntype Dead struct{}`),
        "kit/c.go": file("kit", `${bad("(*Live) String")}\n${bad("(*Dead) String", applying)}`),
        "boot/boot.go": file("boot", bad("init")),
        "other/other.go": file("other", bad("init", applying)),
      },
      ".",
    ));

  test.each([
    ["main", "runtime: go\nmain: deploy/", "deploy/run.go"],
    ["its folder, whatever the build target", "runtime: { name: go, options: { buildTarget: out/app } }", "run.go"],
    ["a binary's source", "runtime: { name: go, options: { binary: bin/app } }", "cmd/app/run.go"],
  ])("starts from %s", (_, settings, path) =>
    expectMarkedApplies({ ...MODULE, "Pulumi.yaml": `name: a\n${settings}\n`, [path]: main(creating(BUCKET)) }, "."),
  );

  test.each([
    ["runtime: go", "has no Go main package in its folder"],
    ["runtime: { name: go, options: { binary: app } }", "runs a prebuilt binary"],
  ])("with %s and no main package is unchecked", async (settings, reason) => {
    const { unchecked } = await analyse({ "Pulumi.yaml": `name: a\n${settings}\n`, "a.go": file("kit", "") }, ".");
    expect(unchecked).toMatchObject([{ cause: "missing", reason: expect.stringContaining(reason) }]);
  });
});

describe("odd source", () => {
  test("a syntax error hides no other function's finding", async () => {
    const { creatingApplies } = await analyse({ "main.go": file("main", `func a() { x := := 1 }\n${bad("b")}`) });
    expect(creatingApplies).toHaveLength(1);
  });

  test("types that embed each other end", () =>
    expectMarkedApplies({
      "main.go": main(applying("A{}.Add(v)\nC{}.Add(v)"), "type A struct{ *B }\ntype B struct{ *A }\ntype C = C"),
    }));
});
