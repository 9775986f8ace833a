import * as fs from "node:fs";
import * as path from "node:path";
import { createProject, linkPackages, ROOT, scratchFolder, writeFiles } from "../harness/engine";
import { IN_APPLY, program, verdict } from "./support";

function teamPack(files) {
  const folder = scratchFolder();
  linkPackages(folder, ["@pulumi/pulumi", "@pulumi/policy", "@types/node", "typescript"]);
  fs.symlinkSync(ROOT, path.join(folder, "node_modules", "pulumi-safe-providers"));
  writeFiles(folder, {
    "PulumiPolicy.yaml": "runtime: nodejs\n",
    "package.json": { name: "team-pack", version: "2.0.0" },
    ...files,
  });
  return folder;
}

const levels = ({ violations }) => violations.map(({ policy, level }) => `${policy} ${level}`).sort();

let project;

beforeAll(async () => {
  project = await createProject({ files: program(`${IN_APPLY}\nnew Resource("aws:s3/bucket:Bucket", "bucket");`) });
});

test("a team's pack in one typed call, with `all` and overrides", async () => {
  const pack = teamPack({
    "index.ts": `
      import { startPolicyPack } from "pulumi-safe-providers";

      startPolicyPack(
        { all: "advisory", "resource-in-apply": "mandatory", "no-default-providers": { allow: ["aws"] } },
        { name: "team" },
      );`,
  });
  const preview = await project.preview({ pack });
  expect(verdict(preview)).toBe("blocked");
  expect(levels(preview)).toEqual([
    "default-provider-region advisory",
    "no-default-providers advisory",
    "resource-in-apply mandatory",
  ]);
  expect(preview.violations.find(({ policy }) => policy === "no-default-providers").urn).toMatch(/::pet$/);
  expect(preview.output).toContain("team@v2.0.0");
});

test("our policies spread among a team's own, and overridden by a policy config", async () => {
  const pack = teamPack({
    "index.js": `
      const { PolicyPack } = require("@pulumi/policy");
      const { safeProviderPolicies } = require("pulumi-safe-providers");

      const noPets = {
        name: "no-pets",
        description: "Names are chosen by people.",
        enforcementLevel: "advisory",
        validateResource: ({ type }, report) => void (type.endsWith(":RandomPet") && report("This is a pet.")),
      };
      new PolicyPack("team", { policies: [noPets, ...safeProviderPolicies()] });`,
  });
  const preview = await project.preview({ pack, policyConfig: { "default-provider-region": "advisory" } });
  expect(verdict(preview)).toBe("blocked");
  expect(levels(preview)).toEqual([
    "default-provider-region advisory",
    "no-pets advisory",
    "resource-in-apply mandatory",
  ]);
});
