// One table of the Kubernetes plugin's answers to DiffConfig. The real plugin and the stand-in must both give them.
import { providerType } from "../../src/model/urn";
import { askPlugin } from "../../src/pack/plugins/ask";

function kubeconfig({ server = "https://prod.example", token = "one", ...cluster } = {}) {
  const contexts = ["prod", "staging"].map((name) => ({ name, context: { cluster: name, user: "ci" } }));
  const clusters = [
    { name: "prod", cluster: { server, ...cluster } },
    { name: "staging", cluster: { server: "https://staging.example" } },
  ];
  const users = [{ name: "ci", user: { token } }];
  return JSON.stringify({ apiVersion: "v1", kind: "Config", "current-context": "prod", contexts, clusters, users });
}

const prod = { kubeconfig: kubeconfig() };
const elsewhere = { kubeconfig: kubeconfig({ server: "https://elsewhere.example" }) };

/** The files that some rows name, in the plugin's working folder. */
export const KUBECONFIG_FILES = { "prod.json": prod.kubeconfig, "elsewhere.json": elsewhere.kubeconfig };

/** The change, the old inputs, the new inputs, and the inputs for which the provider is replaced. */
export const KUBERNETES_ANSWERS: [string, object, object, string[]][] = [
  ["another server", prod, elsewhere, ["kubeconfig"]],
  ["a path with another server", { kubeconfig: "prod.json" }, { kubeconfig: "elsewhere.json" }, ["kubeconfig"]],
  ["a path in place of the same text", prod, { kubeconfig: "prod.json" }, []],
  ["an old path that this machine lacks", { kubeconfig: "gone/config" }, { kubeconfig: "prod.json" }, []],
  ["another CA", prod, { kubeconfig: kubeconfig({ "certificate-authority-data": "Q0E=" }) }, ["kubeconfig"]],
  ["a proxy", prod, { kubeconfig: kubeconfig({ "proxy-url": "http://127.0.0.1:1" }) }, ["kubeconfig"]],
  ["another token", prod, { kubeconfig: kubeconfig({ token: "two" }) }, []],
  ["another context of a given kubeconfig", prod, { ...prod, context: "staging" }, ["context"]],
  ["another cluster of a given kubeconfig", prod, { ...prod, cluster: "staging" }, ["cluster"]],
  ["another context of the shell's kubeconfig", { context: "prod" }, { context: "staging" }, []],
  [
    "another server under one identifier",
    { ...prod, clusterIdentifier: "a" },
    { ...elsewhere, clusterIdentifier: "a" },
    [],
  ],
  ["another server and a first identifier", prod, { ...elsewhere, clusterIdentifier: "a" }, ["kubeconfig"]],
  ["a first identifier", prod, { ...prod, clusterIdentifier: "a" }, []],
  ["another identifier", { clusterIdentifier: "a" }, { clusterIdentifier: "b" }, ["clusterIdentifier"]],
  ["rendering to files", prod, { ...prod, renderYamlToDirectory: "out" }, ["renderYamlToDirectory"]],
  ["another namespace", { namespace: "a" }, { namespace: "b" }, []],
];

/** Asks the Kubernetes plugin that the engine would find for a project of the engine harness. */
export function askKubernetes({ cli, dir, env }, olds, news, projectPlugins = []) {
  const urn = `urn:pulumi:dev::app::${providerType("kubernetes")}::main`;
  const question = { urn, package: "kubernetes", version: "4.32.0", olds, news, shell: { env, dir } };
  return askPlugin(question, { pulumi: { executable: cli, cwd: dir, env }, projectPlugins });
}
