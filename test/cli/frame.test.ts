import { join } from "node:path";
import { LineIndex } from "../../src/model/location";
import { Frames } from "../../src/report/frame";
import { writeTree } from "../harness/tree";

/** The frame around the word `apply`. */
function frameOf(name: string, text: string) {
  const file = join(writeTree({ [name]: text }), name);
  const location = { file, ...new LineIndex(text).position(text.indexOf("apply")), length: 5 };
  return new Frames(new Set(["aws.Provider", "aws.NewProvider"])).at(location);
}

describe("a frame shows code and resource names only", () => {
  test.each([
    [
      "a.ts",
      'x.apply(() => new aws.Provider("east", { key: "SECRET" }))',
      'x.apply(() => new aws.Provider("east", { key: "…" }))',
    ],
    ["a.ts", "x.apply(pulumi.secret('SECRET')) // SECRET", "x.apply(pulumi.secret('…')) //…"],
    ["a.ts", 'x.apply("SE\\"CRET", /* SECRET */ y)', 'x.apply("…", /*… y)'],
    ["a.ts", "f(`\ntoken: SECRET ${x.apply(() => `SECRET${{ a }.a}`)} SECRET\n`)", "…${x.apply(() => `…${{ a }.a}`)}…"],
    ["a.ts", 'x.apply(s.split(/["/]/), a / b, "SECRET")', 'x.apply(s.split(/…), a / b, "…")'],
    ["a.ts", 'x.apply(() => { if (a) /"/.test(a); f("SECRET"); })', 'x.apply(() => { if (a) /….test(a); f("…"); })'],
    ["a.ts", "x.apply((a: string): `SECRET${T}` => a)", "x.apply((a: string): `…${T}` => a)"],
    ["a.tsx", "x.apply(<b c='SECRET'>SECRET's {y}</b>)", "x.apply(<b c='…'>…{y}</b>)"],
    ["a.ts", "x.apply(new aws.Provider(`p-${f('SECRET')}`))", "x.apply(new aws.Provider(`p-${f('…')}`))"],
    ["a.py", "x.apply(f'{y:SECRET}', '')", "x.apply(f'{y…}', '')"],
    ["a.ts", "// it's\nx.apply(new aws.Provider(`p-${id}`, 'SECRET'))", "x.apply(new aws.Provider(`p-${id}`, '…'))"],
    ["a.py", 'f"""\nSECRET {{SECRET}} {x.apply(g)}""" # SECRET', '…{x.apply(g)}""" #…'],
    ["a.py", "x.apply(aws.Provider(f'p-{n}', key=b'{SECRET}'))", "x.apply(aws.Provider(f'p-{n}', key=b'…'))"],
    [
      "a.go",
      'package p\nvar _ = x.apply(aws.NewProvider(ctx, "east", `SECRET\\`, String("SECRET")))',
      'var _ = x.apply(aws.NewProvider(ctx, "east", `…`, String("…")))',
    ],
    ["a.cs", 'f(@"a\\"" \nSECRET\\", x.apply($"SECRET{y}", \'"\', "SECRET"));', '…", x.apply($"…{y}", \'…\', "…"));'],
    ["a.ts", "x.apply((a: number) => f(918273, 0x1f, 1.5e3, 12n))", "x.apply((a: number) => f(…, …, …, …))"],
    ["a.py", "x.apply(f(918273, 0x1f, 1.5, 2j))", "x.apply(f(…, …, …, …))"],
    ["a.go", "package p\nvar _ = x.apply(918273, 0x1f, 1.5, 2i)", "var _ = x.apply(…, …, …, …)"],
    ["a.cs", "x.apply(918273, 0x1f, 1.5m);", "x.apply(…, …, …);"],
    ["A.java", "x.apply(918273L, 0x1f, 017, 0b1, 1.5, 0x1p3);", "x.apply(…, …, …, …, …, …);"],
    ["a.cs", 'x.apply($$"""{ "SECRET": 1 }""");', 'x.apply($$"""…""");'],
    ["A.java", 'f("""\n"SECRET" """, x.apply("SECRET"));', '…""", x.apply("…"));'],
  ])("%s: %j", async (name, text, code) => {
    expect(await frameOf(name, text)).toEqual({ code, underline: `${" ".repeat(code.indexOf("apply"))}^^^^^` });
  });

  test.each([
    ["a.ts", 'x.apply("a, "SECRET")'],
    ["a.ts", "const a = `unclosed;\nx.apply(`SECRET`)"],
    ["a.py", 'x.apply("SECRET)'],
    ["a.cs", 'x.apply("a, "SECRET");'],
  ])("%s gets none where a syntax error leaves its strings in doubt: %j", async (name, text) => {
    expect(await frameOf(name, text)).toBeUndefined();
  });

  test.each(["Pulumi.yaml", "Pulumi.dev.json", "package-lock.json", "requirements.txt"])(
    "%s gets none",
    async (name) => {
      expect(await frameOf(name, "apply: SECRET")).toBeUndefined();
    },
  );
});

describe("the underline stands below the cause", () => {
  test.each([
    ["tabs", "\t\tx\t.apply(f)", "x .apply(f)", 3],
    ["wide characters", "名前.apply(f)", "名前.apply(f)", 5],
    ["an emoji", 'new aws.Provider("🚀").apply()', 'new aws.Provider("🚀").apply()', 23],
    ["a combining mark", "e\u0301.apply(f)", "e\u0301.apply(f)", 2],
    ["an escape sequence", "new aws.Provider('\x1b[2J').apply(f)", "new aws.Provider('\\x1b[2J').apply(f)", 28],
    [
      "a very long line",
      `${"a.".repeat(5000)}apply${".b".repeat(5000)}`,
      `…${"a.".repeat(25)}apply${".b".repeat(27)}.…`,
      51,
    ],
  ])("after %s", async (_, text, code, indent) => {
    expect(await frameOf("a.ts", text)).toEqual({ code, underline: `${" ".repeat(indent)}^^^^^` });
  });
});
