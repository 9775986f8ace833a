import { provider, resource } from "../harness/mock-stack";
import { AWS, harnessFor, NODE_TEXT } from "./support";

const { policy, preview, check } = harnessFor("resource-name-from-output");
const ROLE = `${AWS}const role = new aws.iam.Role("r", {});\n`;
const STRINGIFIED = "new aws.s3.Bucket(`b-${role.id}`);";
const bucket = (name: string) => resource("aws:s3/bucket:Bucket", name);

describe("in a preview", () => {
  test.each([
    ["a resource", bucket(`b-${NODE_TEXT}`), 1],
    ["a component", resource("acme:index:Site", "site-{0xc000123450}"), 1],
    ["a plain name", bucket("output"), 0],
    ["a provider, which has its own policy", provider("aws", NODE_TEXT), 0],
  ])("%s", async (_, item, count) => {
    expect(await preview({ resources: [item] })).toHaveLength(count);
  });

  test("keeps an odd name on one harmless line", async () => {
    const [{ message }] = await preview({ resources: [bucket(`a\n\u001b[2J\u202e\u0085-${NODE_TEXT}`)] });
    expect(message.split("\n")[0]).toContain('"a\\n\\u001b[2J\\u202e\\u0085-<Output>" holds');
  });

  test.each([
    ["reports once what the source shows too", "", 1],
    ["lets a comment waive it", `// safe-providers-ignore ${policy.name} -- moving\n`, 0],
  ])("%s", async (_, comment, count) => {
    const files = { "index.ts": ROLE + comment + STRINGIFIED };
    expect(await preview({ resources: [bucket(`b-${NODE_TEXT}`)], files })).toHaveLength(count);
  });
});

test.each([
  ["a stringified Output", STRINGIFIED, ["index.ts:3"]],
  ["an apply value, which resource-in-apply reports", "role.id.apply((id) => new aws.s3.Bucket(id));", []],
  ["a provider", "new aws.Provider(`p-${role.id}`);", []],
  ["an Output in the arguments", 'new aws.s3.Bucket("b", { bucket: role.id });', []],
])("in files, %s", async (_, code, places) => {
  expect((await check({ "index.ts": ROLE + code })).places).toEqual(places);
});
