import { analyse, expectMarkedApplies } from "../../harness/source";

const IMPORTS = `import java.util.*;
import java.util.function.*;
import com.pulumi.core.Output;
import com.pulumi.resources.*;
import com.pulumi.asset.*;
import com.pulumi.aws.s3.*;
import com.pulumi.aws.iam.Role;
`;

/** Each case is the members of one class. */
const file = (members: string, imports = "") => ({ "App.java": `${imports}${IMPORTS}class App {\n${members}\n}` });
const check = (_: string, members: string) => expectMarkedApplies(file(members));
const inCallback = (code: string) => `void run() { output.applyValue(v -> { ${code} }); }`;

describe("what counts as a resource", () => {
  test.each([
    ["an imported class", `new Role(v, args);`],
    ["a wildcard's class", `new Bucket("b", BucketArgs.builder().acl(v).build());`],
    ["a name alone", `new Bucket("b");`],
    ["a full name", `new com.pulumi.gcp.storage.Bucket(v, args);`],
    ["Pulumiverse", `new com.pulumiverse.time.Sleep(v);`],
    ["a third party's provider", `new io.acme.pulumi.dns.Zone(v, io.acme.pulumi.dns.ZoneArgs.builder().build());`],
    ["a library's component", `new acme.Site(v, null, ComponentResourceOptions.builder().build());`],
    ["a provider", `new com.pulumi.aws.Provider("p");`],
    ["a read", `Role.get("r", Output.of(v), null, null);`],
    ["a stack reference", `new StackReference(v);`],
    ["a builder's argument", `RoleArgs.builder().name(new Bucket("b").id()).build();`],
    ["a switch rule", `var made = switch (v) { case "a" -> new Bucket("b"); default -> null; };`],
    ["a try block", `try (var in = open()) { new Bucket("b"); } catch (Exception e) { }`],
  ])("%s", (name, code) => check(name, `${inCallback(code)} // FINDING`));

  test.each([
    ["exceptions", `throw new IllegalStateException(v);`],
    [
      "the standard library",
      `new String(v); new StringBuilder(v); new Scanner(v); new java.io.File(v); Paths.get(v, v);`,
    ],
    ["utilities", `new UUID(v, v); new Random(v); new CountDownLatch(v); new HashMap(v); new Throwable(v);`],
    ["assets", `new FileAsset(v); new StringAsset(v); new com.pulumi.asset.FileArchive(v);`],
    [
      "arguments",
      `BucketArgs.builder().acl(v).build(); new BucketArgs.Builder(v); new com.pulumi.aws.s3.BucketArgs.Builder(v);`,
    ],
    ["invokes", `S3Functions.getBucket(args); com.pulumi.aws.AwsFunctions.getRegion();`],
    ["an identity provider", `new com.amazonaws.auth.ProfileCredentialsProvider(v);`],
    ["the Automation API", `new com.pulumi.automation.ConfigValue(v);`],
    ["another get", `cache.get("b", v);`],
    ["a lambda that is only made", `Supplier<Bucket> later = () -> new Bucket("b"); return later;`],
    ["a class that is only declared", `class Later { void make() { new Bucket("b"); } }`],
  ])("not %s", (name, code) => check(name, inCallback(code)));

  test.each([
    ["a name alone", `new Slug(v);`, 0],
    ["built arguments", `new Bucket(v, BucketArgs.builder().build());`, 1],
    ["a Builder made with new", `new Bucket(v, new BucketArgs.Builder().acl(v).build());`, 1],
    ["a builder in a variable", `var b = BucketArgs.builder(); b.acl(v); new Bucket(v, b.build());`, 1],
    ["empty arguments", `new Bucket(v, BucketArgs.Empty);`, 1],
  ])("beside an unknown wildcard: %s", async (_, code, count) => {
    expect((await analyse(file(inCallback(code), "import acme.text.*;"))).creatingApplies).toHaveLength(count);
  });
});

describe("callbacks", () => {
  test.each([
    ["apply", `void run() { output.apply(v -> new Bucket(v).id()); } // FINDING`],
    [
      "a static reference",
      `static void make(String v) { new Bucket(v); }\nvoid run() { o.applyValue(App::make); } // FINDING`,
    ],
    ["a bound reference", `void make(String v) { new Bucket(v); }\nvoid run() { o.apply(this::make); } // FINDING`],
    ["a constructor reference", `void run() { output.applyValue(Role::new); } // FINDING`],
    [
      "a getter reference",
      `void run() { output.applyValue(Bucket::id).applyValue(String::new).applyValue(List::of); }`,
    ],
    ["a field", `Function<String, Role> make = v -> new Role(v);\nvoid run() { output.applyValue(make); } // FINDING`],
    [
      "an anonymous class",
      `void run() { output.apply(new Function<String, Output<String>>() { // FINDING
         @Override public Output<String> apply(String v) { return new Bucket(v).id(); }
       }); }`,
    ],
    [
      "a class that is a Function",
      `static class Maker implements Function<String, Role> { public Role apply(String v) { return new Role(v); } }
       void run() { output.applyValue(new Maker()); } // FINDING`,
    ],
    [
      "nesting nine deep",
      `void run() { ${"o.apply(v ->\n".repeat(8)} o.applyValue(w -> new Role(w)) // FINDING\n${")".repeat(8)}; }`,
    ],
    ["a stream", `void run() { output.applyValue(all -> all.stream().map(Role::new).toList()); } // FINDING`],
    ["forEach", `void run() { output.applyValue(all -> { all.forEach((k, v) -> new Role(k)); }); } // FINDING`],
    ["Optional", `void run() { output.applyValue(v -> { v.ifPresent(x -> new Role(x)); }); } // FINDING`],
    [
      "java.util.function",
      `void run(Function<Supplier<Role>, Role> once) {
         Function<String, Role> make = v -> new Role(v);
         make.apply("r");
         once.apply(() -> new Role("r"));
         new HelloFunction().apply(new Role("r"));
         output.applyValue(v -> make.apply(v)); // FINDING
       }`,
    ],
    [
      "the program's own apply",
      `static class Pipeline { void apply(Consumer<String> step) { step.accept(""); } }
       void run() { new Pipeline().apply(v -> new Role(v)); }`,
    ],
    [
      "a helper that calls what it is given",
      `interface Work { void perform(); }
       void retry(Work work) { work.perform(); }
       void run() {
         output.applyValue(v -> retry(() -> new Role(v))); // FINDING
         output.applyValue(v -> retry(new Work() { public void perform() { new Role(v); } })); // FINDING
         output.applyValue(v -> retry(() -> log(v)));
       }`,
    ],
    [
      "a wrapper around apply",
      `void then(Output<String> o, Function<String, Output<String>> work) { o.apply(work); } // FINDING
       void run() { then(id, v -> new Role(v).id()); }`,
    ],
    [
      "a factory",
      `Function<String, Role> factory() { return v -> new Role(v); }
       void run() {
         output.applyValue(v -> factory());
         output.applyValue(factory()); // FINDING
       }`,
    ],
    [
      "recursion",
      `void even() { odd(); } void odd() { even(); new Role("r"); } void spin() { spin(); }
       void a() { output.applyValue(n -> even()); } // FINDING
       void b() { output.applyValue(n -> spin()); }`,
    ],
  ])("%s", check);
});

describe("classes", () => {
  test.each([
    [
      "a component with an indirect base",
      `static class Site extends Base implements Runnable { Site(String name) { super(name); } }
       static class Base extends ComponentResource { Base(String name) { super("a:b:C", name); } }
       void run() { output.applyValue(Site::new); } // FINDING`,
    ],
    [
      "the program's own Bucket",
      `record Bucket(String name) {}\nvoid run() { output.applyValue(v -> new Bucket(v)); }`,
    ],
    [
      "constructors and initialisers",
      `static class Maker { Maker() { this("r"); } Maker(String n) { new Role(n); } Maker(int a, int b) {} }
       static class Eager { final Role role = new Role("r"); }
       static class Shared { static Role role = new Role("r"); }
       void run() {
         output.applyValue(v -> new Maker()); // FINDING
         output.applyValue(v -> new Maker(1, 2));
         output.applyValue(v -> new Eager()); // FINDING
         output.applyValue(v -> new Shared());
         output.applyValue(v -> new ArrayList<Role>() {{ add(new Role(v)); }}); // FINDING
       }`,
    ],
    [
      "overloads",
      `String make(String v) { return v; } Role make(String v, int a, int... more) { return new Role(v); }
       void a() { output.applyValue(v -> make(v)); }
       void b() { output.applyValue(v -> make(v, 1, 2, 3)); } // FINDING`,
    ],
    [
      "overloads that only types tell apart, if all of them create",
      `void tag(Map m) {} void tag(List l) { new Role("r"); }
       void make(Map m) { make(List.of()); new Role("r"); } void make(List l) { tag(l); new Role("r"); }
       void b() { output.applyValue(v -> make(v)); } // FINDING`,
    ],
    [
      "overloads that differ in a primitive",
      `void tag(int n) {} void tag(String name) { new Role(name); }
       void a() { output.applyValue(v -> tag(1)); }
       void b() { output.applyValue(v -> tag("r")); } // FINDING`,
    ],
    [
      "a lazy accessor that is also called outside any callback",
      `Role made; Role role() { if (made == null) { made = new Role("r"); } return made; }
       void run() { use(role()); output.applyValue(v -> role().id()); }`,
    ],
    [
      "a function that a constructor is given",
      `final Consumer<String> make; App(Consumer<String> make) { this.make = make; }
       void run() { output.applyValue(v -> make.accept(v)); } // FINDING
       static void main() { new App(v -> new Role(v)); }`,
    ],
    [
      "items of a list and of a map",
      `static class Maker { void make() { new Role("r"); } }
       List<Maker> all = new ArrayList<>(); Map<String, Maker> named;
       void a() { output.applyValue(v -> all.get(0).make()); } // FINDING
       void b() { output.applyValue(v -> named.get(v).make()); } // FINDING`,
    ],
    [
      "a variable, a field and a method of one name",
      `Role role; Role role() { return new Role("r"); }
       void a() { output.applyValue(role -> role()); } // FINDING
       void b() { output.applyValue(v -> this.role.id()); }
       void c() { output.applyValue(v -> role.id()); }`,
    ],
    [
      "receivers whose class is evident",
      `static class Maker { void make() { new Role("r"); } }
       interface Any { void make(); }
       record Holder(Maker maker) {}
       enum Kind { ONE; void make() { new Role("r"); } }
       Maker field;
       void run(Maker given, Any any, List<Maker> all, Holder holder, Object other) {
         output.applyValue(v -> field.make()); // FINDING
         output.applyValue(v -> App.this.field.make()); // FINDING
         output.applyValue(given::make); // FINDING
         output.applyValue(v -> holder.maker().make()); // FINDING
         output.applyValue(v -> Kind.ONE.make()); // FINDING
         output.applyValue(v -> { if (other instanceof Maker m) m.make(); }); // FINDING
         output.applyValue(v -> all.stream().forEach(each -> each.make())); // FINDING
         output.applyValue(v -> all.forEach(Maker::make)); // FINDING
         output.applyValue(v -> any.make());
         output.applyValue(v -> v.make());
       }`,
    ],
    [
      "the program's own builder",
      `static class Site { static Builder builder() { return new Builder(); }
         static class Builder { Builder name(String n) { return this; } Site build() { new Role("r"); return null; } } }
       void run() { output.applyValue(v -> Site.builder().name(v).build()); } // FINDING`,
    ],
  ])("%s", check);
});

describe("other files", () => {
  const tools = (name: string, body = `new com.pulumi.aws.s3.Bucket("b")`) => ({
    [`src/main/java/${name}/Tools.java`]: `package ${name}; public class Tools { public static void make() { ${body}; } }`,
  });
  const app = (imports: string, call: string, mark = " // FINDING") => ({
    "src/main/java/app/App.java": `package app; ${imports} class App { void run() { o.applyValue(v -> ${call}); } }${mark}`,
  });
  test.each([
    ["the same package", { ...app("", "Tools.make()"), ...tools("app") }],
    ["an import", { ...app("import lib.Tools;", "Tools.make()"), ...tools("lib"), ...tools("app", "log()") }],
    ["a wildcard", { ...app("import lib.*;", "Tools.make()"), ...tools("lib") }],
    ["a full name", { ...app("", "lib.Tools.make()"), ...tools("lib") }],
    ["a static import", { ...app("import static lib.Tools.make;", "make()"), ...tools("lib") }],
    ["a static wildcard", { ...app("import static lib.Tools.*;", "make()"), ...tools("lib") }],
    ["a package that is not imported", { ...app("", "Tools.make()", ""), ...tools("lib") }],
    ["a hidden wildcard", { ...app("import lib.*;", "Tools.make()", ""), ...tools("lib"), ...tools("app", "log()") }],
    [
      "a package under com.pulumi",
      {
        ...app("import com.pulumi.mine.Plain;", "new Plain(v)", ""),
        "src/main/java/com/pulumi/mine/Plain.java": "package com.pulumi.mine; public record Plain(String v) {}",
      },
    ],
  ])("%s", (_, files) => expectMarkedApplies(files));
});

test.each([
  ["count", `for (var x : v) new Role("r");`],
  ["count", `for (int i = 0; i < v.size(); i++) new Role("r");`],
  ["count", `v.stream().map(x -> new Role("r"));`],
  ["existence", `if (v.isEmpty()) return null; new Role("r");`],
  ["existence", `switch (v) { case "a": new Role("r"); }`],
  ["name", `new Role("r-%s".formatted(v));`],
  ["inputs", `new Role("r", RoleArgs.builder().path(v).build());`],
])("the value decides the %s: %s", async (decides, code) => {
  expect((await analyse(file(inCallback(code)))).creatingApplies.map((each) => each.decides)).toEqual([decides]);
});
