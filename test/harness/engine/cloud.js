// A loopback stand-in for the routes of Pulumi Cloud that publish a policy pack, enable it, and run a stack.
// It follows the CLI's client code. It shows what the CLI does with a pack, and nothing of the service itself.
const http = require("node:http");
const { buffer } = require("node:stream/consumers");
const { gunzipSync } = require("node:zlib");

const ORGANIZATION = "acme";
const ORG = `/api/orgs/${ORGANIZATION}`;
const ESC = `/api/(?:esc|preview)/environments/${ORGANIZATION}`;
const STACK = `/api/stacks/${ORGANIZATION}/([^/]+)/([^/]+)`;
const UPDATE = `${STACK}/(?:preview|update|refresh|destroy)/[^/]+`;

class Cloud {
  organization = ORGANIZATION;
  /** What `pulumi policy publish` sent: each pack's metadata, with its `tarball` and whether it is `complete`. */
  packs = [];
  /** The packs that every stack has to run. */
  required = [];
  downloads = 0;
  /** Every Authorization header that it has seen. */
  tokens = new Set();
  /** Each stack's last checkpoint, by `project/stack`. */
  stacks = new Map();
  /** The variables that any ESC environment sets. */
  environmentVariables = {};
  #server = http.createServer((request, response) => this.#answer(request, response));

  /** Each handler gets the request's body and the pattern's groups. */
  #routes = {
    "GET /api/user": () => ({ githubLogin: ORGANIZATION, organizations: [{ githubLogin: ORGANIZATION }] }),
    "GET /api/user/organizations/default": () => ({ gitHubLogin: ORGANIZATION }),
    "GET /api/capabilities": () => ({ capabilities: [] }),

    [`POST ${ESC}/yaml/open`]: () => ({ id: "1" }),
    [`GET ${ESC}/yaml/open/1`]: () => {
      const variables = Object.entries(this.environmentVariables).map(([name, value]) => [name, { value }]);
      return { properties: { environmentVariables: { value: Object.fromEntries(variables) } } };
    },

    [`POST ${ORG}/policypacks`]: (metadata) => {
      const version = this.packs.push({ ...metadata, version: this.packs.length + 1 });
      return { version, uploadURI: `${this.url}/tarballs/${version}` };
    },
    "PUT /tarballs/(\\d+)": (tarball, version) => void (this.packs[version - 1].tarball = tarball),
    [`POST ${ORG}/policypacks/([^/]+)/versions/([^/]+)/complete`]: (_, name, tag) => {
      this.#pack(name, tag).complete = true;
    },
    [`GET ${ORG}/policypacks/([^/]+)/versions/([^/]+)/schema`]: (_, name, tag) => ({
      configSchema: Object.fromEntries(this.#pack(name, tag).policies.map((each) => [each.name, each.configSchema])),
    }),
    [`PATCH ${ORG}/policygroups/[^/]+`]: ({ addPolicyPack, removePolicyPack }) => {
      this.required = this.required.filter(({ name }) => name !== (addPolicyPack ?? removePolicyPack).name);
      if (!addPolicyPack) return;
      const { name, version, versionTag } = this.#pack(addPolicyPack.name, addPolicyPack.versionTag);
      const packLocation = `${this.url}/tarballs/${version}`;
      this.required.push({ name, version, versionTag, packLocation, config: addPolicyPack.config });
    },
    "GET /tarballs/(\\d+)": (_, version) => {
      this.downloads++;
      return this.packs[version - 1].tarball;
    },

    [`POST /api/stacks/${ORGANIZATION}/([^/]+)`]: ({ stackName }, project) => {
      this.stacks.set(`${project}/${stackName}`, { version: 3, deployment: {} });
    },
    [`GET ${STACK}`]: (_, projectName, stackName) => ({ orgName: ORGANIZATION, projectName, stackName }),
    [`GET ${STACK}/export`]: (_, project, stack) => this.stacks.get(`${project}/${stack}`),
    [`PATCH ${UPDATE}/checkpoint`]: ({ version, deployment }, project, stack) => {
      this.stacks.set(`${project}/${stack}`, { version, deployment });
    },
    [`POST ${STACK}/(?:preview|update|refresh|destroy)`]: () => ({ updateID: "1", requiredPolicies: this.required }),
    [`POST ${UPDATE}`]: () => ({ version: 1, token: "stand-in" }),
    [`POST ${UPDATE}/(?:events/batch|complete)`]: () => ({}),
    [`POST ${UPDATE}/renew_lease`]: () => ({ token: "stand-in" }),
  };

  async start() {
    await new Promise((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    /** What points the CLI here. */
    this.env = { PULUMI_BACKEND_URL: this.url, PULUMI_ACCESS_TOKEN: "stand-in" };
    return this;
  }

  stop() {
    this.#server.closeAllConnections();
    return new Promise((resolve) => this.#server.close(resolve));
  }

  /** The CLI sends no tag for `latest`. */
  #pack(name, tag) {
    const pack = this.packs.findLast((each) => each.name === name && (!tag || each.versionTag === tag));
    if (!pack) throw new Error(`No policy pack ${name} ${tag} was published.`);
    return pack;
  }

  async #answer(request, response) {
    const line = `${request.method} ${new URL(request.url, this.url).pathname}`;
    this.tokens.add(request.headers.authorization);
    const send = (code, body) => response.writeHead(code).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    try {
      const body = await readBody(request);
      for (const [pattern, handler] of Object.entries(this.#routes)) {
        const match = new RegExp(`^${pattern}$`).exec(line);
        if (match) return send(200, handler(body, ...match.slice(1)) ?? {});
      }
      return send(404, { code: 404, message: `The stand-in has no route for ${line}` });
    } catch (error) {
      // The CLI would retry a 500.
      return send(400, { code: 400, message: error.message });
    }
  }
}

async function readBody(request) {
  const raw = await buffer(request);
  if (request.method === "PUT" || request.url.includes("/yaml/open")) return raw;
  const text = (request.headers["content-encoding"] === "gzip" ? gunzipSync(raw) : raw).toString();
  return text === "" ? {} : JSON.parse(text);
}

module.exports = { startCloud: () => new Cloud().start() };
