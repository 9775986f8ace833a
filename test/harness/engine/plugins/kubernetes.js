// What the stand-in copies of pulumi-kubernetes 4.32. Where its kubeconfig leads to loopback, it keeps its ConfigMaps
// in that real API server. test/harness/plugin-answers.ts holds it to the real plugin's answers.
const fs = require("node:fs");
const https = require("node:https");
const path = require("node:path");
const { json } = require("node:stream/consumers");
const { isDeepStrictEqual } = require("node:util");
const yaml = require("yaml");

const CONFIG_MAP = "kubernetes:core/v1:ConfigMap";

/** Text that is no file's path counts as a kubeconfig's content. */
function load(kubeconfig, env) {
  const file = path.resolve(env.PWD, kubeconfig);
  const content = yaml.parse(kubeconfig && fs.existsSync(file) ? fs.readFileSync(file, "utf8") : kubeconfig);
  return typeof content === "object" ? content : undefined;
}

function select(kubeconfig, config, env) {
  const content = load(kubeconfig ?? "", env);
  const entry = (list, name, field) => content?.[list]?.find((each) => each.name === name)?.[field];
  const context = entry("contexts", config.context ?? content?.["current-context"], "context");
  return {
    context,
    cluster: context && entry("clusters", config.cluster ?? context.cluster, "cluster"),
    user: entry("users", context?.user, "user"),
  };
}

/** DiffConfig. It never looks into the shell's kubeconfig. */
function replacedFor(olds, news, env) {
  const changed = (...keys) => keys.filter((key) => olds[key] !== news[key]);
  const hasIdentifiers = olds.clusterIdentifier !== undefined && news.clusterIdentifier !== undefined;
  if (hasIdentifiers && olds.clusterIdentifier === news.clusterIdentifier) return [];
  const [before, after] = [olds, news].map((config) => select(config.kubeconfig, config, env).cluster);
  const differs = before && after && !isDeepStrictEqual(before, after);
  return changed(
    ...(hasIdentifiers ? ["clusterIdentifier"] : []),
    "renderYamlToDirectory",
    ...(differs ? ["kubeconfig", "context", "cluster"] : []),
  );
}

/** As the real one, it reads its kubeconfig once. */
function connectionOf(provider) {
  const { config, env } = provider;
  return (provider.connection ??= select(config.kubeconfig ?? env.KUBECONFIG, config, env));
}

function isLive(provider, type) {
  return type === CONFIG_MAP && connectionOf(provider).cluster?.server.startsWith("https://127.0.0.1:");
}

/** Check gives an object without a namespace the provider's, or else the context's. */
function withNamespace(provider, type, inputs) {
  if (type !== CONFIG_MAP) return inputs;
  const namespace = provider.config.namespace ?? connectionOf(provider).context?.namespace ?? "default";
  return { ...inputs, metadata: { namespace, ...inputs.metadata } };
}

/** Sends one request about a ConfigMap. It gives the answer's body, or `undefined` for "not found". */
async function request(provider, method, { metadata: { namespace, name } }, body) {
  const { cluster, user } = connectionOf(provider);
  const url = `${cluster.server}/api/v1/namespaces/${namespace}/configmaps${method === "POST" ? "" : `/${name}`}`;
  const ca = Buffer.from(cluster["certificate-authority-data"], "base64");
  const headers = { authorization: `Bearer ${user.token}`, "content-type": "application/json" };
  const response = await new Promise((resolve, reject) => {
    https.request(url, { method, ca, headers }, resolve).on("error", reject).end(JSON.stringify(body));
  });
  const answer = await json(response);
  if (response.statusCode >= 400 && response.statusCode !== 404) throw new Error(answer.message);
  return response.statusCode === 404 ? undefined : answer;
}

module.exports = { isLive, replacedFor, request, withNamespace };
