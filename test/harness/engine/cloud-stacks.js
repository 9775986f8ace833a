// A loopback stand-in for the routes of Pulumi Cloud that list and export the stacks of several organisations, behind a
// rate limit. It follows the CLI's client code, and shows nothing of the service itself.
const http = require("node:http");

const USER = "alice";
const PAGE = 3;

/** `stacks` maps `organization/project/stack` to the text of its export. */
async function startCloudStacks(stacks) {
  const cloud = {
    /** How many more requests to turn away, by their path. */
    limited: new Map(),
    /** Each request's method and path. */
    requests: [],
    stop() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
  const server = http.createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, cloud.url);
    cloud.requests.push(`${request.method} ${pathname}`);
    const refusals = cloud.limited.get(pathname) ?? 0;
    if (refusals > 0) {
      cloud.limited.set(pathname, refusals - 1);
      return response.writeHead(429, { "Retry-After": "0" }).end();
    }
    const body = answer(stacks, pathname, searchParams);
    return response.writeHead(body ? 200 : 404).end(JSON.stringify(body ?? { code: 404, message: "Not found" }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  cloud.url = `http://127.0.0.1:${server.address().port}`;
  return cloud;
}

function answer(stacks, pathname, query) {
  if (pathname === "/api/user") return { githubLogin: USER };
  if (pathname === "/api/user/organizations/default") return { gitHubLogin: USER };
  if (pathname === "/api/capabilities") return { capabilities: [] };
  if (pathname === "/api/user/stacks") {
    const all = Object.keys(stacks).map(summaryOf);
    const wanted = all.filter(({ projectName }) => projectName === (query.get("project") ?? projectName));
    const end = Number(query.get("continuationToken")) + PAGE;
    return { stacks: wanted.slice(end - PAGE, end), continuationToken: end < wanted.length ? String(end) : undefined };
  }
  const [, name, isExport] = /^\/api\/stacks\/([^/]+\/[^/]+\/[^/]+)(\/export)?$/.exec(pathname) ?? [];
  return stacks[name] && (isExport ? JSON.parse(stacks[name]) : summaryOf(name));
}

function summaryOf(name) {
  const [orgName, projectName, stackName] = name.split("/");
  return { orgName, projectName, stackName };
}

module.exports = { startCloudStacks };
