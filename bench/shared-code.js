const { check, written } = require("./jobs");
const { filesOf, isUnsafe, lines, projectFiles, range, withHelperCalls } = require("./languages/layout");
const { sideBySide } = require("./measure");

/** Linear growth would be 2×, and quadratic 4×. */
async function growth(command, work, generate, rounds) {
  const job = (count) => {
    const { files, ...run } = generate(range(count));
    return check(command, written(files), run);
  };
  const times = await sideBySide({ whole: job(700), half: job(350) }, rounds);
  const pair = [times.whole, times.half];
  return [{ work, beside: "350 and 350", cpu: true, most: 2.2, mostMegabytes: 500, pair }];
}

/** Makes a part: 700 projects, each of which uses one of the 700 components of a library. */
function sharedComponents({ name, monorepo }) {
  const generate = (services) => ({ files: monorepo(services), mandatory: services.filter(isUnsafe).length });
  return ({ command }, rounds) =>
    growth(command, `check, 700 ${name} projects that share 700 modules`, generate, rounds);
}

/** Makes a part: the same, where every module calls a helper as it is loaded. `paths` are those that a hook would pass. */
function sharedHelper(language, paths = []) {
  const generate = (services) => ({
    files: withHelperCalls(language, services),
    mandatory: services.filter(isUnsafe).length,
    paths,
  });
  const what = paths.length > 0 ? "check of one shared file" : "check";
  return ({ command }, rounds) =>
    growth(command, `${what}, 700 ${language.name} projects on 700 modules that each call a helper`, generate, rounds);
}

const storage = (n) => `import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
export const bucket${n} = new aws.s3.Bucket("data-${n}", { forceDestroy: config.getBoolean("forceDestroy") });
export const queue${n} = new aws.sqs.Queue("events-${n}", { tags: { bucket: bucket${n}.id } });
export const url${n} = queue${n}.url.apply((url) => ${isUnsafe(n) ? "new aws.sns.Topic(url).arn" : "url.toLowerCase()"});
`;

/** Each module declares resources as it is loaded, so all of them belong to every project. */
function sharedResources({ command }, rounds) {
  const generate = (modules) => ({
    files: {
      "library/index.ts": lines(modules, (n) => `export * from "./storage${n}";`),
      ...filesOf(modules, (n) => ({
        [`library/storage${n}.ts`]: storage(n),
        ...projectFiles(`app${n}`, "nodejs", `apps/app${n}/`),
        [`apps/app${n}/index.ts`]: `import { url${n} } from "../../library";\nexport const url = url${n};\n`,
      })),
    },
    mandatory: modules.filter(isUnsafe).length,
  });
  return growth(command, "check, 700 TypeScript projects that each run the same 700 modules", generate, rounds);
}

module.exports = { sharedComponents, sharedHelper, sharedResources };
