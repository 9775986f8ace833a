import * as fs from "node:fs";
import * as path from "node:path";
import { createProject, ROOT, SECRETS_PROVIDER } from "../harness/engine";
import { command, findings, program, verdict } from "./support";

const STRICT = path.join(ROOT, "configs/strict.json");

/** A role, which is in no region, and as many queues as the stack's config asks for. */
const PROGRAM = program(`
const config = new pulumi.Config();
const options = { version: config.get("aws") ?? "6.83.0" };
new Resource("aws:iam/role:Role", "deploy", {}, options);
for (let n = 0; n < config.requireNumber("queues"); n++) new Resource("aws:sqs/queue:Queue", "q" + n, {}, options);`);

const EU_PROFILE = { AWS_PROFILE: "eu-012345678901", STAND_IN_PROFILE_REGION: "eu-central-1" };

/** Each stack's config, and the shell that deploys it. */
const STACKS = {
  "shop/prod": ["  # Sized for December\n  shop:queues: 3\n", { AWS_REGION: "us-east-1" }],
  "shop/eu": ["  shop:queues: 2\n  shop:aws: 7.48.0\n", EU_PROFILE],
  "data/prod": ["  data:queues: 1\n", { ...EU_PROFILE, STAND_IN_PROFILE_REGION: "eu-west-3" }],
  "data/edited": ["  data:queues: 1\n  aws:region: us-west-1\n", {}],
};

// The steps share one deployed fleet, in this order.
describe("a fleet that was deployed from several shells and profiles", () => {
  let fleet;
  const folderOf = (name) => path.join(fleet.dir, name.split("/")[0]);
  const fileOf = (name) => path.join(folderOf(name), `Pulumi.${name.split("/")[1]}.yaml`);
  const inStack = (name, env) => ({ cwd: folderOf(name), args: ["--stack", name.split("/")[1]], env });
  const replaceIn = (name, from, to) =>
    fs.writeFileSync(fileOf(name), fs.readFileSync(fileOf(name), "utf8").replace(from, to));
  // Another region, and no means to decrypt.
  const here = {
    AWS_REGION: "ap-south-1",
    PULUMI_CONFIG_PASSPHRASE: undefined,

    VAULT_SERVER_URL: undefined,
  };
  const ours = (...args) => command([...args, "shop", "data"], fleet.dir, { ...fleet.env, ...here });

  async function survey() {
    const { code, stdout } = await ours("survey", "--format", "json");
    const { stacks, errors } = JSON.parse(stdout);
    const rows = stacks.map(
      ({ verdict, project, stack, targets }) => `${verdict} ${project}/${stack} ${targets[0]?.deployed}`,
    );
    return { code, rows, errors: errors.map(({ message }) => message) };
  }

  /** Every file of the backend and of the CLI's own folder, which holds the selected stacks. */
  const stored = () =>
    ["state", "home/workspaces"].flatMap((folder) => {
      const files = fs.readdirSync(path.join(fleet.scratch, folder), { recursive: true }).sort();
      const paths = files.map((file) => path.join(fleet.scratch, folder, file));
      return paths.filter((file) => fs.statSync(file).isFile()).map((file) => [file, fs.readFileSync(file, "utf8")]);
    });

  beforeAll(async () => {
    fleet = await createProject();
    for (const name of ["shop", "data"]) {
      const files = { "Pulumi.yaml": `name: ${name}\nruntime: nodejs\n`, ...PROGRAM };
      fleet.write(Object.fromEntries(Object.entries(files).map(([file, text]) => [`${name}/${file}`, text])));
    }
    for (const [name, [config, shell]] of Object.entries(STACKS)) {
      await fleet.must(["stack", "init", name.split("/")[1], `--secrets-provider=${SECRETS_PROVIDER}`], {
        cwd: folderOf(name),
      });
      fs.appendFileSync(fileOf(name), `config:\n${config}`);
      expect(verdict(await fleet.up({ pack: null, ...inStack(name, shell) }))).toBe("passed");
    }
    replaceIn("data/edited", "us-west-1", "us-west-2");
    fs.writeFileSync(fileOf("shop/retired"), "");
  });

  test("survey ranks it, and changes neither state nor the selected stacks", async () => {
    const before = stored();
    expect(await survey()).toEqual({
      code: 1,
      errors: [],
      rows: [
        "moves data/edited us-west-1",
        "unpinned shop/prod us-east-1",
        "unpinned shop/eu eu-central-1",
        "unpinned data/prod eu-west-3",
        "empty shop/retired undefined",
      ],
    });
    expect(stored()).toEqual(before);
  });

  test("pin --write repairs all but the edited stack, which it leaves to a person", async () => {
    const before = fs.readFileSync(fileOf("shop/eu"), "utf8");
    const { code, stdout } = await ours("pin", "--write", "--accounts");
    expect([code, stdout]).toEqual([1, expect.stringContaining("the files say us-west-2, but state says us-west-1")]);
    const lines = '  aws:region: eu-central-1\n  aws:allowedAccountIds: ["012345678901"]\n';
    expect(fs.readFileSync(fileOf("shop/eu"), "utf8")).toBe(before.replace("config:\n", `config:\n${lines}`));
    const account = await fleet.must(["config", "get", "aws:allowedAccountIds", "--stack", "eu"], {
      cwd: folderOf("shop"),
    });
    expect(JSON.parse(account.stdout)).toEqual(["012345678901"]);

    replaceIn("data/edited", "us-west-2", "us-west-1");
    expect(await ours("pin")).toMatchObject({ code: 0, stdout: "Nothing to pin.\n" });
    expect((await survey()).code).toBe(0);
  });

  test.each(Object.keys(STACKS))(
    "%s then previews under strict.json, from another shell, and replaces nothing",
    async (name) => {
      const shell = { AWS_REGION: "ap-south-1", STAND_IN_PROFILE_REGION: "ap-south-1" };
      const preview = await fleet.preview({ policyConfig: STRICT, ...inStack(name, shell) });
      expect([verdict(preview), findings(preview)]).toEqual(["passed", []]);
      expect(preview.output).toMatch(/\d unchanged/);
      expect(preview.output).not.toMatch(/to (?:replace|create|delete)/);
    },
  );

  test("a broken state is named, and the other stacks are still read", async () => {
    fs.writeFileSync(
      path.join(fleet.scratch, "state/.pulumi/stacks/data/edited.json"),
      '{ "version": 3, "checkpoint": {',
    );
    const { code, rows, errors } = await survey();
    expect([code, rows[0], rows.filter((row) => row.startsWith("pinned")).length]).toEqual([
      2,
      "unread data/edited undefined",
      3,
    ]);
    expect(errors).toContainEqual(
      expect.stringMatching(/^data\/edited: the state could not be read: .*unexpected end/),
    );
  });
});
