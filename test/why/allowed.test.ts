import { digestOfText } from "../../src/model/allowed-moves";
import { BUCKET, DEFAULT, digestOf, eventsOf, LOST_REGION, onProvider, providerUrn, step, urnOf, why } from "./plans";

const KEY = "safe-providers:allowMove";
const [bucket, east, k8s] = [urnOf(BUCKET, "invoices"), providerUrn("east"), providerUrn("k8s", "kubernetes")];
const regions = { before: { region: "us-east-1" }, after: { region: "us-west-2" }, keys: ["region"] };
const kubeconfig = (server) => ({
  kubeconfig: JSON.stringify({
    "current-context": "c",
    contexts: [{ name: "c", context: { cluster: "k" } }],
    clusters: [{ name: "k", cluster: { server } }],
  }),
});
const namespace = (name) => urnOf("kubernetes:core/v1:Namespace", name);
const servers = (...names) => names.map((name) => digestOfText(`https://${name}`)).join(" -> ");

const PLANS = {
  moved: [step("replace", DEFAULT, regions), onProvider(bucket)],
  lost: LOST_REGION,
  secret: [step("replace", east, { before: { region: "[secret]" }, keys: ["region"] }), onProvider(bucket, east)],
  own: [step("replace", bucket, regions)],
  cluster: [
    step("replace", k8s, { before: kubeconfig("https://a"), after: kubeconfig("https://b"), keys: ["kubeconfig"] }),
    onProvider(namespace("web"), k8s),
  ],
  renamed: [step("create", urnOf(BUCKET, "bills")), step("delete", bucket)],
  renamedByMove: [step("replace", DEFAULT, regions), step("create", urnOf(BUCKET, "bills")), step("delete", bucket)],
  shared: [step("same", namespace("a")), step("delete", namespace("b"))],
  removed: [step("delete", bucket)],
  changed: [step("replace", bucket, { before: { bucket: "a" }, after: { bucket: "b" }, keys: ["bucket"] })],
};

const codeWith = async (plan, entries) => (await why(eventsOf(PLANS[plan], { config: { [KEY]: entries } }))).status;

test.each([
  ["moved", "us-east-1 -> us-west-2", "us-east-1 -> eu-west-1"],
  ["moved", "aws/default: us-east-1 -> us-west-2", "aws/east: us-east-1 -> us-west-2"],
  ["moved", "other, aws/default:us-east-1->us-west-2", "aws/default: us-west-2 -> us-east-1"],
  ["moved", '["us-east-1 -> us-west-2"]', "aws/default: 111111111111 -> 222222222222"],
  ["moved", "us-east-1 -> us-west-2", "aws/default: replace #0123abcd"],
  ["lost", "aws/default: us-east-1 -> #0123abcd", "aws/default: eu-west-1 -> #0123abcd"],
  ["secret", "aws/east: #0123abcd -> #4567abcd", "us-east-1 -> us-west-2"],
  ["own", "aws:s3:Bucket/invoices: us-east-1 -> us-west-2", "aws:s3:Bucket/logs: us-east-1 -> us-west-2"],
  ["cluster", `kubernetes/k8s: ${servers("a", "b")}`, `kubernetes/k8s: ${servers("a", "c")}`],
  ["cluster", "kubernetes/k8s: replace #0123abcd", "kubernetes/other: replace #0123abcd"],
  ["renamedByMove", "aws/default: us-east-1 -> us-west-2", "aws/default: us-east-1 -> eu-west-1"],
  ["renamed", "aws:s3:Bucket/invoices: deleted for bills", "aws:s3:Bucket/invoices: deleted for other"],
  [
    "shared",
    "kubernetes:core:Namespace/a: shared objects 0123abcd",
    "kubernetes:core:Namespace/c: shared objects 0123abcd",
  ],
  ["removed", "aws:s3:Bucket/invoices: deleted", "aws/default: us-east-1 -> us-west-2"],
  ["changed", "aws:s3:Bucket/invoices: replaced for bucket", "aws:s3:Bucket/invoices: deleted"],
])("the plan %j passes with %j, and not with %j", async (plan, right, wrong) => {
  expect([await codeWith(plan, right), await codeWith(plan, wrong)]).toEqual([0, 1]);
});

test.each(["moved", "own", "renamed", "removed", "changed"])(
  "the plan %j passes with the entry that it prints",
  async (plan) => {
    const { stdout } = await why(eventsOf(PLANS[plan]));
    const [, entry] = /If all this is on purpose: pulumi config set \S+ "(.*)" --stack prod/.exec(stdout)!;
    expect(await codeWith(plan, entry)).toBe(0);
  },
);

test("a saved --json is judged by the config that it shows", async () => {
  const code = async (entry) =>
    (await why(digestOf(PLANS.moved, { config: { "aws:region": "us-west-2", [KEY]: entry } }))).status;
  expect([await code("us-east-1 -> us-west-2"), await code("us-east-1 -> eu-west-1")]).toEqual([0, 1]);
});

test("what is allowed is still reported, and still fails --fail-on any", async () => {
  const plan = eventsOf(PLANS.moved, { config: { [KEY]: "us-east-1 -> us-west-2" } });
  expect(await why(plan, ["--fail-on", "any"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("allowed by allowMove"),
  });
});

test("a move does not excuse another loss of data in the same run", async () => {
  const steps = [...PLANS.moved, step("delete", urnOf("aws:rds/instance:Instance", "db"))];
  const { status, stdout } = await why(eventsOf(steps, { config: { [KEY]: "us-east-1 -> us-west-2" } }));
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^1 resource is deleted because Instance "db"/)]);
});
