import { testCommands } from "../cluster/commands";
import { KUBERNETES_VERSION, NODE_FILES } from "../cluster/programs";
import { ClusterStack, useClusters } from "../cluster/stack";
import { command, messageOf, program } from "../engine/support";
import { REAL_KUBERNETES } from "./support";

const clusters = useClusters();
const options = { realPlugins: REAL_KUBERNETES };
const why = ({ project }) => command(["why"], project.dir, project.env);
const firstLine = ({ output }) => output.split("\n")[0];

testCommands(clusters, options);

test("why names a changed CA, and passes with the entry that the pack prints", async () => {
  const { servers } = clusters.current;
  const given = (cluster = {}) => ({
    provider: { kubeconfig: clusters.current.kubeconfig({ main: "prod" }, { cluster }) },
  });
  const stack = await ClusterStack.deploy(clusters.current, { files: NODE_FILES, ...options }, given());
  await stack.set(
    given({ "certificate-authority-data": Buffer.from(servers.prod.ca + servers.staging.ca).toString("base64") }),
  );
  const result = await why(stack);
  expect([result.code, firstLine(result)]).toEqual([
    1,
    '1 resource is replaced because the kubernetes provider "main" changed its kubeconfig: the same server has another certificate authority (CA).',
  ]);

  await stack.paste(messageOf(await stack.project.preview(), "provider-replaced"), "To replace them on purpose");
  expect((await why(stack)).code).toBe(0);
});

test("why names the data of an immutable ConfigMap, and what follows it", async () => {
  const files = (value) =>
    program(`
const options = { version: "${KUBERNETES_VERSION}" }, type = "kubernetes:core/v1:ConfigMap";
const body = { apiVersion: "v1", kind: "ConfigMap" };
new Resource(type, "frozen", { ...body, immutable: true, data: { key: "${value}" } }, options);
const settings = new Resource(type, "settings", { ...body, data: { key: "${value}" } }, options);
new Resource(type, "follower", { ...body, data: { source: settings.id } }, options);`);
  const stack = await ClusterStack.deploy(clusters.current, { files: files("old-value"), ...options });
  stack.project.write(files("new-value"));
  const { code, output } = await why(stack);
  expect(output.match(/^\S.*/gm)).toEqual([
    '2 resources are replaced because ConfigMap "settings" changed the input data.key, which the provider treats as immutable.',
    '1 resource is replaced because ConfigMap "frozen" changed the input data.key, which is marked immutable.',
  ]);
  expect(output).toMatch(/"follower" +index.js:6 +follows "settings"/);
  expect(output).not.toContain("-value");
  expect(code).toBe(0);
});
