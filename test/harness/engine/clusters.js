// Real Kubernetes API servers on loopback. They share one etcd, and have no controllers or nodes.
const { spawn } = require("node:child_process");
const { generateKeyPairSync } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { setTimeout: pause } = require("node:timers/promises");
const yaml = require("yaml");
const { mustRun, run } = require("./run");
const { kubernetesTools } = require("./tools");

const START_TIMEOUT_MS = 300_000;

/** By user. `guest` may log in, and read nothing. */
const TOKENS = { admin: "admin-token", other: "other-admin-token", guest: "guest-token" };
const TOKEN_FILE = [
  `${TOKENS.admin},admin,1,system:masters`,
  `${TOKENS.other},other,2,system:masters`,
  `${TOKENS.guest},guest,3`,
].join("\n");

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => net.createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

class Clusters {
  #processes = [];
  /** By name: its `server`, and the `ca` that signed its certificate. */
  servers = {};

  constructor(bin, dir) {
    this.bin = bin;
    this.dir = dir;
  }

  /**
   * A kubeconfig's text. `contexts` maps each context's name to a cluster's, and the first is the current one. `cluster`
   * adds fields to each cluster's entry.
   */
  kubeconfig(contexts, { user = "admin", cluster = {}, namespace } = {}) {
    const entryOf = (name) => {
      const { server, ca } = this.servers[name];
      return {
        name,
        cluster: { server, "certificate-authority-data": Buffer.from(ca).toString("base64"), ...cluster },
      };
    };
    return yaml.stringify({
      apiVersion: "v1",
      kind: "Config",
      "current-context": Object.keys(contexts)[0],
      contexts: Object.entries(contexts).map(([name, cluster]) => ({ name, context: { cluster, user, namespace } })),
      clusters: [...new Set(Object.values(contexts))].map(entryOf),
      users: [{ name: user, user: { token: TOKENS[user] } }],
    });
  }

  /** Gives the shell of a project of the engine harness the real kubectl, and that kubeconfig. */
  connect(project, kubeconfig) {
    // Only kubectl, so that its folder's other programs hide none of the machine's.
    fs.symlinkSync(path.join(this.bin, "kubectl"), path.join(project.scratch, "bin", "kubectl"));
    fs.writeFileSync(project.env.KUBECONFIG, kubeconfig);
  }

  /** Runs kubectl on one cluster, and gives what it printed. */
  async kubectl(name, ...args) {
    return (await mustRun(...this.#invocation(name, args))).stdout;
  }

  /** Each ConfigMap of that name in either cluster, as "cluster/namespace uid". */
  async configMaps(name) {
    const list = async (cluster) => {
      const json = await this.kubectl(
        cluster,
        "get",
        "--raw",
        `/api/v1/configmaps?fieldSelector=metadata.name=${name}`,
      );
      return JSON.parse(json).items.map(({ metadata }) => `${cluster}/${metadata.namespace} ${metadata.uid}`);
    };
    return (await Promise.all(Object.keys(this.servers).map(list))).flat();
  }

  async start(names) {
    const [client, peer, ...ports] = await freePorts(2 + names.length);
    const [etcd, peers] = [client, peer].map((port) => `http://127.0.0.1:${port}`);
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    fs.writeFileSync(path.join(this.dir, "key.pem"), privateKey.export({ type: "pkcs1", format: "pem" }));
    fs.writeFileSync(path.join(this.dir, "tokens.csv"), `${TOKEN_FILE}\n`);
    this.#spawn("etcd", "etcd", {
      "data-dir": "etcd",
      "listen-client-urls": etcd,
      "advertise-client-urls": etcd,
      "listen-peer-urls": peers,
      "initial-advertise-peer-urls": peers,
      "initial-cluster": `default=${peers}`,
      "unsafe-no-fsync": true,
    });
    await Promise.all(names.map((name, at) => this.#startServer(name, ports[at], etcd)));
  }

  async stop() {
    const running = this.#processes.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
    await Promise.all(running.map((child) => child.kill("SIGKILL") && once(child, "exit")));
  }

  async #startServer(name, port, etcd) {
    const child = this.#spawn(name, "kube-apiserver", {
      "etcd-servers": etcd,
      "etcd-prefix": `/${name}`,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "secure-port": port,
      "cert-dir": name,
      "token-auth-file": "tokens.csv",
      "authorization-mode": "RBAC",
      "service-account-key-file": "key.pem",
      "service-account-signing-key-file": "key.pem",
      "service-account-issuer": `https://127.0.0.1:${port}`,
      "service-cluster-ip-range": "10.0.0.0/24",
      "endpoint-reconciler-type": "none",
    });
    const certificate = path.join(this.dir, name, "apiserver.crt");
    for (const end = Date.now() + START_TIMEOUT_MS; child.exitCode === null && Date.now() < end;) {
      await pause(1000);
      if (!fs.existsSync(certificate)) continue;
      this.servers[name] = { server: `https://127.0.0.1:${port}`, ca: fs.readFileSync(certificate, "utf8") };
      fs.writeFileSync(path.join(this.dir, `${name}.yaml`), this.kubeconfig({ [name]: name }));
      if ((await run(...this.#invocation(name, ["get", "--raw", "/api/v1/namespaces/default"]))).code === 0) return;
    }
    const log = fs.readFileSync(path.join(this.dir, `${name}.log`), "utf8");
    throw new Error(`The API server ${name} did not start:\n${log.slice(-2000)}`);
  }

  #spawn(name, program, flags) {
    const log = fs.openSync(path.join(this.dir, `${name}.log`), "w");
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const child = spawn(path.join(this.bin, program), args, { cwd: this.dir, env: {}, stdio: ["ignore", log, log] });
    fs.closeSync(log);
    this.#processes.push(child);
    return child;
  }

  #invocation(name, args) {
    const env = { KUBECONFIG: path.join(this.dir, `${name}.yaml`), KUBECACHEDIR: path.join(this.dir, "cache") };
    return [path.join(this.bin, "kubectl"), args, { env }];
  }
}

/** Starts one API server for each name, with its files in `dir`. The caller must `stop` them. */
async function startClusters(dir, names = ["prod", "staging"]) {
  const clusters = new Clusters(await kubernetesTools(), dir);
  try {
    await clusters.start(names);
  } catch (error) {
    await clusters.stop();
    throw error;
  }
  return clusters;
}

module.exports = { startClusters };
