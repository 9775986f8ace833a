import { program } from "../engine/support";
import { createProject } from "../harness/engine";
import { askKubernetes, KUBECONFIG_FILES, KUBERNETES_ANSWERS } from "../harness/plugin-answers";
import { REAL_KUBERNETES } from "./support";

describe("the real Kubernetes plugin's answer", () => {
  let project;
  beforeAll(async () => {
    project = await createProject({ files: KUBECONFIG_FILES, realPlugins: REAL_KUBERNETES });
  });

  test.each(KUBERNETES_ANSWERS)("to %s", async (_name, olds, news, replacing) => {
    expect(await askKubernetes(project, olds, news)).toEqual(replacing);
  });
});

test("the refresh that time 0.0.16 breaks comes with the way out", async () => {
  const expired = `{ rfc3339: "2020-01-01T00:00:00Z", rotationDays: 1 }`;
  const files = program(
    `new pulumi.CustomResource("time:index/rotating:Rotating", "key", ${expired}, { version: "0.0.16" });`,
  );
  const project = await createProject({ files, realPlugins: { time: "0.0.16" } });
  await project.must(["up", "--yes", "--skip-preview"]);
  const { code, output } = await project.up({ args: ["--refresh"] });
  expect(code).not.toBe(0);
  expect(output).toMatch(/error: .*Expected an Object, got/);
  expect(output).toMatch(
    /A refresh runs version 0\.0\.16 of the time provider[^]*run one `pulumi up` without --refresh/,
  );
});
