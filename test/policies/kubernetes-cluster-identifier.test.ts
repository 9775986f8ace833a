import { UNKNOWN } from "../../src/model/resource";
import { defaultProvider, provider, resource, secret, unknown } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { policy, preview } = harnessFor("kubernetes-cluster-identifier");
const cluster = resource("gcp:container/cluster:Cluster", "main", {}, { provider: defaultProvider("gcp") });
const fromCluster = { kubeconfig: [cluster] };
const kubeconfig = secret("token: hunter2");

test.each([
  ["an unknown kubeconfig", { kubeconfig: unknown }, {}, 1],
  ["a known one from a cluster", { kubeconfig }, fromCluster, 1],
  ["an empty identifier", { kubeconfig, clusterIdentifier: "" }, fromCluster, 1],
  ["an identifier", { kubeconfig, clusterIdentifier: "main" }, fromCluster, 0],
  ["an unknown identifier", { kubeconfig: unknown, clusterIdentifier: unknown }, fromCluster, 0],
  ["an identifier that shows only as a dependency", {}, { ...fromCluster, clusterIdentifier: [cluster] }, 0],
  ["a literal kubeconfig", { kubeconfig }, {}, 0],
  ["one from a stack reference", { kubeconfig }, { kubeconfig: [resource("pulumi:pulumi:StackReference", "s")] }, 0],
  ["rendering to a folder", { kubeconfig: unknown, renderYamlToDirectory: "out" }, fromCluster, 0],
])("%s", async (_, props, dependencies, count) => {
  const violations = await preview({ resources: [provider("kubernetes", "k8s", props, { dependencies })] });
  expect(violations.map(({ name }) => name)).toEqual(Array(count).fill("k8s"));
  expect(JSON.stringify(violations)).not.toContain("hunter2");
});

test.each([
  ["passes a provider that eks makes for itself", "main-eks-k8s", 0],
  ["reports the program's own provider under an eks cluster", "apps", 1],
])("%s", (_, name, count) => {
  const type = "pulumi:providers:kubernetes";
  const urn = `urn:pulumi:dev::app::eks:index:Cluster$${type}::${name}`;
  const stack = [{ urn, type, name, props: { kubeconfig: UNKNOWN }, propertyDependencies: {} }];
  expect(policy.checkStack!(stack, { env: {}, options: {}, firstTime: () => true })).toHaveLength(count);
});
