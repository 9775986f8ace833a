import { createProject } from "../harness/engine";
import { check, example, findings, messageOf, verdict } from "./support";

const WITH_REGION = { AWS_REGION: "eu-west-1" };

// The steps share one deployed stack, in this order.
describe("the lost-region incident", () => {
  let project;

  beforeAll(async () => {
    project = await createProject({ from: example("incidents/lost-region") });
    expect(verdict(await project.up({ pack: null, env: WITH_REGION }))).toBe("passed");
  });

  test("without the pack, a preview is clean on the machine that deployed", async () => {
    const { output } = await project.preview({ pack: null, env: WITH_REGION });
    expect(output).toContain("3 unchanged");
  });

  test("without the pack, a preview on a machine without AWS_REGION replaces every bucket", async () => {
    const { code, output } = await project.preview({ pack: null, args: ["--diff"] });
    expect(code).toBe(0);
    // The new provider's ID is unknown. CLI 3.125 prints that as `output<string>`, and current CLIs as `[unknown]`.
    expect(output).toMatch(/provider: urn:\S+::default\w*::[\w-]+ => urn:\S+::(output<string>|\[unknown\])/);
    expect(output).toContain("2 to replace");
  });

  test("the pack blocks the machine that has AWS_REGION, and offers the deployed region", async () => {
    const preview = await project.preview({ env: WITH_REGION });
    expect(verdict(preview)).toBe("blocked");
    expect(findings(preview)).toEqual(["default-provider-region: default aws"]);
    const message = messageOf(preview, "default-provider-region");
    expect(message).toContain("AWS_REGION");
    expect(message).toContain("pulumi config set aws:region eu-west-1");
  });

  test("the pack blocks the machine that lacks it", async () => {
    const preview = await project.preview();
    expect(verdict(preview)).toBe("blocked");
    expect(findings(preview)).toEqual([
      "default-provider-region: default aws",
      expect.stringContaining("provider-target-changed"),
    ]);
  });

  test("the pack stops an update there, and the state stays as it was", async () => {
    const before = await project.state();
    expect(verdict(await project.up())).toBe("blocked");
    const ids = (resources) => resources.map(({ urn, id }) => `${urn} ${id}`).sort();
    expect(ids(await project.state())).toEqual(ids(before));
  });

  test("pinning the region clears the finding and replaces nothing", async () => {
    await project.must(["config", "set", "aws:region", "eu-west-1"]);
    const preview = await project.preview();
    expect(verdict(preview)).toBe("passed");
    expect(findings(preview)).toEqual([]);
    expect(preview.output).toContain("3 unchanged");
    expect(await check(project.dir)).toMatchObject({ code: 0, findings: [] });
  });
});
