import { join, relative } from "node:path";
import LANGUAGES from "../../bench/languages";
import { filesOf, lines, projectFiles, range, withHelperCalls } from "../../bench/languages/layout";
import { readProject } from "../../src/project/project-file";
import { SourceAnalyser } from "../../src/source/analyser";
import { SummaryEvaluator } from "../../src/source/analysis/evaluator";
import { analyse, expectMarkedApplies, type Files } from "../harness/source";
import { writeTree } from "../harness/tree";

const AWS = 'import * as aws from "@pulumi/aws";\n';
const MODULES = range(22);

/** A project in `app`, and a barrel over the given modules and enough others, each of which declares a queue. */
function withBarrel(program: string, modules: Record<string, string>, more = ""): Files {
  const all = {
    ...filesOf(MODULES, (n) => ({ [`m${n}`]: `export const q${n} = new aws.sqs.Queue("q${n}");` })),
    ...modules,
  };
  return {
    ...projectFiles("app", "nodejs", "app/"),
    "app/index.ts": AWS + program,
    "lib/index.ts": lines(Object.keys(all), (name) => `export * from "./${name}";`) + more,
    ...filesOf(Object.entries(all), ([name, text]) => ({ [`lib/${name}.ts`]: AWS + text })),
  };
}

const UNSAFE = `export function unsafe(bucket: aws.s3.Bucket) {
  bucket.id.apply((id) => new aws.sns.Topic(id)); // FINDING
}`;

/** One analyser for several projects, as in `check`. */
async function analyseEach(files: Files, folders: string[], afterEach = () => {}) {
  const root = writeTree({ ".git/HEAD": "", ...files });
  const analyser = new SourceAnalyser();
  const all = [];
  for (const folder of folders) {
    const facts = await analyser.analyse({ project: readProject(join(root, folder, "Pulumi.yaml")), files: [] });
    all.push({ ...facts, applies: facts.creatingApplies.map(({ location }) => relative(root, location.file)) });
    afterEach();
  }
  return all;
}

afterEach(() => jest.restoreAllMocks());

describe("a program that loads a barrel", () => {
  test.each<[string, Files]>([
    ["what it calls", withBarrel('import { unsafe } from "../lib";\nunsafe(x);', { unsafe: UNSAFE })],
    [
      "nothing that it does not call",
      withBarrel('import { q1 } from "../lib";\nq1.id;', { unsafe: UNSAFE.replace(" // FINDING", "") }),
    ],
    [
      "what runs on loading",
      withBarrel('import "../lib";', { unsafe: UNSAFE, top: 'import { unsafe } from "./unsafe";\nunsafe(x);' }),
    ],
    [
      "what the barrel renames",
      withBarrel(
        'import { other } from "../lib";\nother(x);',
        { unsafe: UNSAFE },
        'import { unsafe as first } from "./unsafe";\nexport { first as other };',
      ),
    ],
    [
      "what its own barrel renames",
      {
        ...withBarrel('import { other } from "./own";\nother(x);', { unsafe: UNSAFE }),
        "app/own.ts": 'export { unsafe as other } from "../lib";',
      },
    ],
    [
      "all of a barrel that it passes on",
      withBarrel('import * as lib from "../lib";\nObject.values(lib).forEach(run);', { unsafe: UNSAFE }),
    ],
    [
      "an override that only another module's code runs",
      withBarrel(
        'import { Base } from "../lib";\nclass Own extends Base { make() { new aws.sns.Topic("t"); } }\nnew Own();',
        {
          base: "export class Base { make() {} run(id) {\nid.apply(() => this.make()); // FINDING\n} }",
        },
      ),
    ],
    [
      "a step that it adds to a list which another module runs",
      withBarrel('import { addStep } from "../lib";\naddStep((id) => new aws.sns.Topic(id));', {
        steps: "export const steps = [];",
        add: 'import { steps } from "./steps";\nexport function addStep(step) { steps.push(step); }',
        run: `import { steps } from "./steps";
new aws.s3.Bucket("b").id.apply((id) => steps.forEach((step) => step(id))); // FINDING`,
      }),
    ],
    [
      "a step that it pushes itself, under another name",
      withBarrel('import { steps as all } from "../lib";\nall.push((id) => new aws.sns.Topic(id));', {
        steps: "export const steps = [];\nexport const runAll = (id) => steps.forEach((step) => step(id));",
        run: 'import { runAll } from "./steps";\nnew aws.s3.Bucket("b").id.apply((id) => runAll(id)); // FINDING',
      }),
    ],
    [
      "a hook that it sets on an object which another module runs",
      withBarrel('import { hooks } from "../lib";\nhooks.use((id) => new aws.sns.Topic(id));', {
        hooks:
          "class Hooks { use(hook) { this.hook = hook; } run(id) { this.hook(id); } }\nexport const hooks = new Hooks();",
        run: 'import { hooks } from "./hooks";\nnew aws.s3.Bucket("b").id.apply((id) => hooks.run(id)); // FINDING',
      }),
    ],
    [
      "a helper that it calls, for what another module passes",
      withBarrel('import { later } from "../lib";\nlater(x, () => 1);', {
        later: "export function later(bucket, run) {\nbucket.id.apply((id) => run(id)); // FINDING\n}",
        top: 'import { later } from "./later";\nlater(x, (id) => new aws.sns.Topic(id));',
      }),
    ],
  ])("has the findings in %s", (_, files) => expectMarkedApplies(files, "app"));

  test("has every module's resources, in order", async () => {
    const { constructions, files } = await analyse(withBarrel('import { q3 } from "../lib";\nq3.id;', {}), "app");
    expect(constructions.map(({ name }) => name)).toEqual(MODULES.map((n) => `q${n}`).sort());
    expect(constructions.every(({ reachable, usesDefaultProvider }) => reachable && usesDefaultProvider)).toBe(true);
    expect(files).toHaveLength(MODULES.length + 2);
  });

  test("hears of a module that cannot be analysed", async () => {
    const { unchecked, at } = await analyse(withBarrel('import "../lib";', { broken: "\0(" }), "app");
    expect(unchecked.map(({ location }) => at(location))).toEqual(["lib/broken.ts:1"]);
  });
});

test("one project's transform reaches the modules' resources for it alone", async () => {
  const files = {
    ...withBarrel('import "../lib";', {}),
    ...projectFiles("other", "nodejs", "other/"),
    "other/index.ts": `${AWS}import * as pulumi from "@pulumi/pulumi";
const provider = new aws.Provider("p", { region: "eu-west-1" });
pulumi.runtime.registerStackTransformation(({ props, opts }) => ({ props, opts: { ...opts, provider } }));
require("../lib");`,
  };
  const all = await analyseEach(files, ["app", "other", "app"]);
  const onDefault = all.map(({ constructions }) => constructions.filter((made) => made.usesDefaultProvider).length);
  expect(onDefault).toEqual([MODULES.length, 0, MODULES.length]);
});

test("a Python library's import means what each program makes of it", async () => {
  const program = (name: string, body: string) => ({
    ...projectFiles(name, "python", `${name}/`),
    [`${name}/__main__.py`]: "import lib\n",
    [`${name}/hooks.py`]: `import pulumi_aws as aws\ndef hook(id):\n    ${body}\n`,
  });
  const files = {
    ...filesOf(MODULES, (n) => ({ [`lib/m${n}.py`]: "" })),
    "lib/__init__.py": lines(MODULES, (n) => `from . import m${n}`),
    "lib/m0.py": 'import hooks\nimport pulumi_aws as aws\naws.s3.Bucket("b").id.apply(hooks.hook)\n',
    ...program("safe", "pass"),
    ...program("unsafe", "aws.sns.Topic(id)"),
  };
  const all = await analyseEach(files, ["safe", "unsafe", "safe"]);
  expect(all.map(({ applies }) => applies)).toEqual([[], ["lib/m0.py"], []]);
});

const CALLING = Object.values(LANGUAGES)
  .filter(({ helperCall }) => helperCall)
  .map((language) => ({
    name: `${language.name} helper-calling`,
    monorepo: (services) => withHelperCalls(language, services),
  }));

test.each([...Object.values(LANGUAGES), ...CALLING])(
  "a further $name project costs no more with a larger library",
  async ({ monorepo }) => {
    const evaluate = jest.spyOn(SummaryEvaluator.prototype, "evaluate");
    const costWith = async (count: number) => {
      const files = monorepo(range(count));
      const costs: number[] = [];
      const all = await analyseEach(files, ["apps/app0", "apps/app1"], () => {
        costs.push(evaluate.mock.calls.length);
        evaluate.mockClear();
      });
      expect(all.map(({ applies }) => applies.length)).toEqual([1, 0]);
      return costs[1];
    };
    expect(await costWith(22)).toBe(await costWith(21));
  },
);

test("a library's file that only names another's component is analysed, and one that names none is not parsed", async () => {
  const { constructions, unchecked, at } = await analyse({
    "base.ts": 'import * as pulumi from "@pulumi/pulumi";\nexport class Base extends pulumi.ComponentResource {}',
    "child.ts": 'import { Base } from "./base";\nexport class Child extends Base {}',
    "site.ts": 'import { Child } from "./child";\nexport const site = () => new Child("site");',
    "data.ts": `export const deep = ${"[".repeat(1001)}${"]".repeat(1001)};`,
  });
  expect(constructions.map(({ location }) => at(location))).toEqual(["site.ts:2"]);
  expect(unchecked).toEqual([]);
});
