import { expectMarkedApplies, type Files } from "../../harness/source";

const HEAD = `import * as pulumi from "@pulumi/pulumi";
import * as aws from "@pulumi/aws";
const out = new aws.iam.Role("role", {}).arn;
`;
const program = (body: string): Files => ({ "index.ts": HEAD + body });
const MAKE = `import * as aws from "@pulumi/aws";
export function make() { return new aws.s3.Bucket("b"); }`;
const using = (importLine: string, call: string, others: Files, name = "index.ts"): Files => ({
  [name]: `${importLine}\nout.apply(() => ${call}); // FINDING`,
  ...others,
});

describe("a provider's class is known however it is imported", () => {
  test.each([
    ["namespace", `import * as cloud from "@pulumi/aws";`, `new cloud.s3.Bucket("b")`],
    ["named", `import { s3 } from "@pulumi/aws";`, `new s3.Bucket("b")`],
    ["renamed", `import { s3 as storage } from "@pulumi/aws";`, `new storage.Bucket("b")`],
    ["default", `import aws from "@pulumi/aws";`, `new aws.s3.Bucket("b")`],
    ["subpath", `import { Bucket } from "@pulumi/aws/s3";`, `new Bucket("b")`],
    ["require", `const aws = require("@pulumi/aws");`, `new aws.s3.Bucket("b")`],
    ["destructured require", `const { s3: { Bucket } } = require("@pulumi/aws");`, `new Bucket("b")`],
    ["import equals", `import aws = require("@pulumi/aws");`, `new aws.s3.Bucket("b")`],
    ["import alias", `import * as aws from "@pulumi/aws"; import s3 = aws.s3;`, `new s3.Bucket("b")`],
    ["dynamic import", `const aws = await import("@pulumi/aws");`, `new aws.s3.Bucket("b")`],
    ["alias", `import * as aws from "@pulumi/aws"; const B = aws.s3.Bucket;`, `new B("b")`],
    ["pulumiverse", `import * as time from "@pulumiverse/time";`, `new time.Static("t")`],
    ["third party", `import * as x from "@acme/pulumi-grafana";`, `new x.Folder("f", {})`],
    ["unknown package with options", `import { Site } from "@acme/web";`, `new Site("s", {}, { parent })`],
    ["read", `import * as aws from "@pulumi/aws";`, `aws.s3.Bucket.get("b", "id")`],
    ["stack reference", `import { StackReference } from "@pulumi/pulumi";`, `new StackReference("a/b/c")`],
    ["provider", `import * as k8s from "@pulumi/kubernetes";`, `new k8s.Provider("k", {})`],
    ["spread arguments", `import * as aws from "@pulumi/aws";`, `new aws.s3.Bucket(...args)`],
    ["the SDK's own helper", `import * as aws from "@pulumi/aws";`, `aws.cloudwatch.onSchedule("s", "rate", f)`],
  ])("%s", (_, importLine, call) => expectMarkedApplies(using(importLine, call, {})));
});

describe("helpers in other files", () => {
  const cjs = `const aws = require("@pulumi/aws"); function make() { new aws.s3.Bucket("b"); }`;
  test.each<[string, string, string, Files]>([
    ["named", `import { make } from "./lib";`, "make()", { "lib.ts": MAKE }],
    ["namespace", `import * as lib from "./lib";`, "lib.make()", { "lib/index.ts": MAKE }],
    [".js for .ts", `import { make } from "./lib.js";`, "make()", { "lib.ts": MAKE }],
    ["default", `import go from "./lib";`, "go()", { "lib.ts": MAKE.replace("export", "export default") }],
    ["star barrel", `import { make } from "./b";`, "make()", { "b.ts": `export * from "./lib";`, "lib.ts": MAKE }],
    [
      "renaming barrel",
      `import { go } from "./b";`,
      "go()",
      { "b.ts": `export { make as go } from "./lib";`, "lib.ts": MAKE },
    ],
    [
      "namespace barrel",
      `import { lib } from "./b";`,
      "lib.make()",
      { "b.ts": `export * as lib from "./lib";`, "lib.ts": MAKE },
    ],
    [
      "circular barrels",
      `import { make } from "./a";`,
      "make()",
      { "a.ts": `export * from "./b";`, "b.ts": `export * from "./a"; export * from "./lib";`, "lib.ts": MAKE },
    ],
    [
      "a barrel of a provider",
      `import { s3 } from "./b";`,
      `new s3.Bucket("b")`,
      { "b.ts": `export * from "@pulumi/aws";` },
    ],
    [
      "module.exports object",
      `const { make } = require("./lib");`,
      "make()",
      { "lib.js": `${cjs} module.exports = { make };` },
    ],
    ["module.exports function", `const go = require("./lib");`, "go()", { "lib.js": `${cjs} module.exports = make;` }],
    ["exports member", `const lib = require("./lib");`, "lib.go()", { "lib.js": `${cjs} exports.go = make;` }],
    [
      "tsconfig paths, inherited and with comments",
      `import { make } from "@lib/make";`,
      "make()",
      {
        "tsconfig.json": `{ "extends": "./config/base" }`,
        "config/base.json": `{ // shared\n "compilerOptions": { "paths": { "@lib/*": ["../src/lib/*"], }, } }`,
        "src/lib/make.ts": MAKE,
      },
    ],
    [
      "baseUrl",
      `import { make } from "lib/make";`,
      "make()",
      { "tsconfig.json": `{ "compilerOptions": { "baseUrl": "src" } }`, "src/lib/make.ts": MAKE },
    ],
    [
      "subpath imports",
      `import { make } from "#lib/make";`,
      "make()",
      { "package.json": `{ "imports": { "#lib/*": "./src/*.js" } }`, "src/make.ts": MAKE },
    ],
    [
      "a workspace package that is not built",
      `import { make } from "@acme/lib";`,
      "make()",
      {
        "package.json": `{ "workspaces": ["packages/*"] }`,
        "packages/lib/package.json": `{ "name": "@acme/lib", "main": "dist/index.js" }`,
        "packages/lib/src/index.ts": MAKE,
      },
    ],
    [
      "a pnpm workspace package with exports",
      `import { make } from "@acme/lib/make";`,
      "make()",
      {
        "pnpm-workspace.yaml": "packages: [lib]",
        "lib/package.json": `{ "name": "@acme/lib", "exports": { "./*": { "default": "./out/*.js" } } }`,
        "lib/tsconfig.json": `{ "compilerOptions": { "outDir": "out", "rootDir": "code" } }`,
        "lib/code/make.ts": MAKE,
      },
    ],
    [
      "a file: dependency",
      `import { make } from "shared";`,
      "make()",
      { "package.json": `{ "dependencies": { "shared": "file:./x/shared" } }`, "x/shared/index.ts": MAKE },
    ],
    [
      "a component whose bases lead across files",
      `import { Function } from "./fn";`,
      `new Function("f")`,
      {
        "fn.ts": `import { Base } from "./base"; export class Function extends Base {}`,
        "base.ts": `import { ComponentResource } from "@pulumi/pulumi"; export abstract class Base extends ComponentResource {}`,
      },
    ],
  ])("%s", (_, importLine, call, others) => expectMarkedApplies(using(importLine, call, others)));
});

describe("ways from a callback to a construction", () => {
  const NEW = `new aws.s3.Bucket("b")`;
  test.each([
    ["async callback", `out.apply(async () => { await wait(); ${NEW}; }); // FINDING`],
    ["optional chaining", `maybe?.arn?.apply(() => ${NEW}); // FINDING`],
    ["all", `pulumi.all([out]).apply(function ([arn]) { ${NEW}; }); // FINDING`],
    ["function reference", `out.apply(make); // FINDING\nfunction make() { ${NEW}; }`],
    ["a chain of helpers", `const a = () => b(), b = () => c(), c = () => ${NEW};\nout.apply(() => a()); // FINDING`],
    [
      "recursion",
      `function a(n) { if (n) a(n - 1); else b(); } function b() { a(1); ${NEW}; }\nout.apply(a); // FINDING`,
    ],
    ["map", `out.apply((ids) => ids.map(() => ${NEW})); // FINDING`],
    ["forEach with a named function", `const make = () => ${NEW};\nout.apply((ids) => ids.forEach(make)); // FINDING`],
    ["then", `out.apply(() => lookUp().then(() => ${NEW})); // FINDING`],
    ["a nested function that is called", `out.apply(() => { function f() { ${NEW}; } f(); }); // FINDING`],
    ["an immediately invoked function", `out.apply(() => { (() => ${NEW})(); }); // FINDING`],
    [
      "a factory's closure that is called",
      `const factory = () => () => ${NEW};\nout.apply(() => factory()()); // FINDING`,
    ],
    ["a factory's closure as the callback", `const factory = () => () => ${NEW};\nout.apply(factory()); // FINDING`],
    ["bind", `function make() { ${NEW}; }\nout.apply(make.bind(null)); // FINDING`],
    ["call", `function make() { ${NEW}; }\nout.apply(() => make.call(null)); // FINDING`],
    ["an object's method", `const o = { make() { ${NEW}; } };\nout.apply(() => o.make()); // FINDING`],
    ["a table of functions", `const table = { a: () => ${NEW} };\nout.apply((key) => table[key]()); // FINDING`],
    ["a namespace", `namespace N { export function make() { ${NEW}; } }\nout.apply(() => N.make()); // FINDING`],
    ["this", `class A { run() { out.apply(() => this.make()); } // FINDING\n make() { ${NEW}; } }`],
    ["an arrow field", `class A { make = () => ${NEW};\n run() { out.apply(this.make); } } // FINDING`],
    ["a static method", `class A { static make() { ${NEW}; } }\nout.apply(() => A.make()); // FINDING`],
    [
      "an inherited method",
      `class A { make() { ${NEW}; } } class B extends A {}\nout.apply(() => new B().make()); // FINDING`,
    ],
    [
      "super",
      `class A { make() { ${NEW}; } }\nclass B extends A { make() { out.apply(() => super.make()); } } // FINDING`,
    ],
    [
      "an override",
      `abstract class A { run() { out.apply(() => this.make()); } } // FINDING\nclass B extends A { make() { ${NEW}; } }`,
    ],
    [
      "a typed field",
      `class F { make() { ${NEW}; } }\nclass A { f!: F; run() { out.apply(() => this.f.make()); } } // FINDING`,
    ],
    [
      "a parameter property",
      `class F { make() { ${NEW}; } }\nclass A { constructor(private f: F) { out.apply(() => this.f.make()); } } // FINDING`,
    ],
    [
      "an annotated parameter",
      `class F { make() { ${NEW}; } }\nconst g = (f?: F) => out.apply(() => f?.make()); // FINDING`,
    ],
    [
      "an interface's field",
      `class F { make() { ${NEW}; } } interface Args { f: F }\nconst g = ({ f }: Args) => out.apply(() => f.make()); // FINDING`,
    ],
    ["a getter", `class A { get bucket() { return ${NEW}; } }\nout.apply(() => new A().bucket); // FINDING`],
    ["a plain class's constructor", `class A { constructor() { ${NEW}; } }\nout.apply(() => new A()); // FINDING`],
    ["a plain class's field", `class A { bucket = ${NEW}; }\nout.apply(() => new A()); // FINDING`],
    ["a dynamic resource", `class D extends pulumi.dynamic.Resource {}\nout.apply(() => new D()); // FINDING`],
    ["a provider's subclass", `class B extends aws.s3.Bucket {}\nout.apply(() => new B("b")); // FINDING`],
    [
      "a class as an argument",
      `class C extends pulumi.ComponentResource {} const make = (K) => new K();\nout.apply(() => make(C)); // FINDING`,
    ],
    ["a caller's callback", `const later = (f) => out.apply(f); // FINDING\nlater(() => ${NEW});`],
    [
      "a callback among a caller's arguments",
      `const later = (args) => out.apply(() => args.then_()); // FINDING\nlater({ then_: () => ${NEW} });`,
    ],
    [
      "a helper that calls its argument, only for the caller that creates",
      `const run = (f) => f(), retry = (f) => run(f);
      out.apply(() => retry(() => 1));
      out.apply(() => retry(() => ${NEW})); // FINDING`,
    ],
    [
      "a wrapper, only around the function that creates",
      `const wrap = (f) => () => f();
      out.apply(wrap(() => 1));
      out.apply(wrap(() => ${NEW})); // FINDING`,
    ],
    [
      "a hook, only on the subclass that creates",
      `class Base { constructor() { this.run(); } run() { [1].forEach(() => this.hook()); } hook() {} }
      class Loud extends Base { hook() { ${NEW}; } }
      class Quiet extends Base { run() { super.run(); } }
      class Hushed extends Loud { hook() {} }
      out.apply(() => [new Quiet().run(), new Hushed().run()]);
      out.apply(() => new Loud()); // FINDING`,
    ],
    [
      "a lazy getter, only if nothing else has asked for it",
      `class A { get early() { return (this.a ??= ${NEW}); }
        get tested() { if (this.b === undefined) { this.b = ${NEW}; } return this.b; }
        get late() { if (!this.c) this.c = ${NEW}; return this.c; } }
      const a = new A(); a.early; a.tested;
      out.apply(() => [a.early, a.tested]);
      out.apply(() => a.late); // FINDING`,
    ],
    ["only the nearest of nested applies", `out.apply(() =>\n out.apply(() => ${NEW})); // FINDING`],
    ["both when each creates", `out.apply(() => { ${NEW}; // FINDING\n out.apply(() => ${NEW}); }); // FINDING`],
    [
      "only the nearest, through a helper",
      `const f = () => out.apply(() => ${NEW}); // FINDING\nout.apply(() => f());`,
    ],
    [
      "both when the helper is also called outside any apply",
      `const f = () => out.apply(() => ${NEW}); // FINDING\nf();\nout.apply(() => f()); // FINDING`,
    ],
    ["only one link of a chain", `out.apply((a) => a)\n.apply(() => ${NEW}) // FINDING\n.apply((b) => b.id);`],
  ])("%s", (_, body) => expectMarkedApplies(program(body)));
});

describe("look-alikes", () => {
  test.each([
    ["a construction that apply is called on", `new aws.s3.Bucket("b").id.apply((id) => id);`],
    ["an apply among a resource's inputs", `new aws.s3.Bucket("b", { bucket: out.apply((arn) => arn) });`],
    [
      "errors",
      `out.apply(() => { throw new pulumi.RunError("x") ?? new pulumi.ResourceError("x", r) ?? new Error("x"); });`,
    ],
    ["assets", `out.apply((text) => new pulumi.asset.AssetArchive({ a: new pulumi.asset.StringAsset(text) }));`],
    ["config", `out.apply(() => new pulumi.Config("aws").get("region"));`],
    ["invokes", `out.apply((name) => [aws.s3.getBucket({ name }), aws.getRegionOutput()]);`],
    ["built-ins", `out.apply((url) => [new URL(url), new Map(), new Function("x"), new Date(url)]);`],
    [
      "the AWS SDK",
      `import { S3Client, GetObjectCommand } from "@aws-sdk/client-s3";\nout.apply((r) => new S3Client(r).send(new GetObjectCommand({})));`,
    ],
    ["the AWS SDK inside the provider", `out.apply((config) => new aws.sdk.S3(config));`],
    [
      "widgets",
      `import * as awsx from "@pulumi/awsx";\nout.apply((name) => new awsx.classic.cloudwatch.Metric({ name }));`,
    ],
    ["the Automation API", `out.apply((name) => new pulumi.automation.Stack(name, workspace));`],
    [
      "a factory that only returns a closure",
      `const factory = () => () => new aws.s3.Bucket("b");\nout.apply(() => factory());`,
    ],
    [
      "a nested function that is not called",
      `out.apply(() => { const f = () => new aws.s3.Bucket("b"); return { f }; });`,
    ],
    ["a function that is only stored", `out.apply(() => { later.push(() => new aws.s3.Bucket("b")); });`],
    ["Function.prototype.apply", `function make() { new aws.s3.Bucket("b"); } make.apply(make); make.apply(null, []);`],
    ["the program's own apply", `class Plan { apply(f) { f(); } }\nnew Plan().apply(() => new aws.s3.Bucket("b"));`],
    ["an unresolved callback", `export const f = (callback) => out.apply(callback);`],
    [
      "a method of an unknown receiver",
      `class A { update() { new aws.s3.Bucket("b"); } }\nout.apply((hash) => hash.update());`,
    ],
    ["a shadowed import", `out.apply((aws) => new aws.s3.Bucket("b"));`],
    [
      "a shadowed helper",
      `function make() { new aws.s3.Bucket("b"); }\nout.apply(() => { const make = () => 1; make(); });`,
    ],
    ["a plain class named like a resource", `class Bucket {}\nout.apply(() => new Bucket("b", {}, { parent }));`],
    [
      "a sibling's override",
      `class A { m() {} } class B extends A { m() { new aws.s3.Bucket("b"); } }\nout.apply(() => new A().m());`,
    ],
    [
      "comments and strings",
      `// out.apply(() => new aws.s3.Bucket("b"))\nconst s = 'out.apply(() => new aws.s3.Bucket("b"))';`,
    ],
  ])("%s", (_, body) => expectMarkedApplies(program(body)));
});
