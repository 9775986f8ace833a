import { defaultProvider, provider, resource } from "../harness/mock-stack";
import { markedLines } from "../harness/source";
import { csharp, go, java, python, typescript } from "./programs";
import { harnessFor } from "./support";

const { policy, preview, check } = harnessFor("provider-package-mismatch");
const cluster = provider("kubernetes", "cluster");
const on = (used, type = "aws:sqs/queue:Queue", name = "jobs") => resource(type, name, {}, { provider: used });

describe("in a preview", () => {
  test.each([
    ["another package's provider", on(cluster), 1],
    ["one whose name starts alike", on(provider("aws-native", "native")), 1],
    ["a dynamic resource on a cloud's provider", on(cluster, "pulumi-nodejs:dynamic:Resource"), 1],
    ["its own", on(provider("aws", "east")), 0],
    ["its default one", on(defaultProvider("aws")), 0],
    ["a component", on(cluster, "eks:index:Cluster"), 0],
    ["what may be an extension of the provider's package", on(cluster, "gateway-api:index:Route"), 0],
  ])("%s", async (_, item, count) => {
    expect(await preview({ resources: [item] })).toHaveLength(count);
  });

  test.each([
    ["reports once what the source shows too", "", ["app-dev", "other"]],
    ["lets a comment waive it", `// safe-providers-ignore ${policy.name} -- going\n`, ["other"]],
  ])("%s", async (_, comment, names) => {
    const files = typescript(`${comment}new aws.sqs.Queue("jobs", {}, { provider: new k8s.Provider("cluster") });`);
    const violations = await preview({ resources: [on(cluster), on(cluster, undefined, "other")], files });
    expect(violations.map(({ name }) => name)).toEqual(names);
  });

  test("says what Python does with such a provider, which the engine never sees", async () => {
    const files = python(`aws.sqs.Queue("jobs", opts=ResourceOptions(provider=k8s.Provider("cluster")))`);
    const violations = await preview({ resources: [on(defaultProvider("aws"))], files });
    expect(violations).toMatchObject([
      { message: expect.stringMatching(/__main__.py:3.*kubernetes.\n.*silently drops/) },
    ]);
  });
});

test.each(
  Object.entries({
    TypeScript: {
      "providers.ts": `import * as k8s from "@pulumi/kubernetes";\nexport const cluster = new k8s.Provider("cluster");`,
      ...typescript(`import * as awsx from "@pulumi/awsx";
import { cluster } from "./providers";
const east = new aws.Provider("east");
const options = { provider: cluster };
new aws.sqs.Queue("a", {}, { provider: cluster }); // FINDING
new aws.sqs.Queue("b", {}, { ...options, protect: true }); // FINDING
new aws.sqs.Queue("c", {}, pulumi.mergeOptions(options, { protect: true })); // FINDING
new k8s.core.v1.Namespace("d", {}, { provider: process.env.CI ? east : undefined }); // FINDING
aws.sqs.Queue.get("e", "id", {}, options); // FINDING
const make = (provider: pulumi.ProviderResource) => new aws.sqs.Queue("f", {}, { provider }); // FINDING
make(cluster);
new aws.sqs.Queue("g", {}, { ...options, provider: east });
new aws.sqs.Queue("h", {}, { provider: process.env.CI ? east : cluster });
new aws.sqs.Queue("i", {}, { provider: require("elsewhere").provider ?? cluster });
new k8s.core.v1.Namespace("j", {}, options);
new k8s.helm.v3.Chart("k", {}, { provider: east });
new awsx.ec2.Vpc("l", {}, { provider: east });
new aws.Provider("m", {}, options);
class Site extends pulumi.ComponentResource {}
new Site("n", {}, options);`),
    },
    Python: python(`import pulumi_azure_native as azure
cluster, east = k8s.Provider("cluster"), aws.Provider("east")
options = ResourceOptions(provider=cluster)
aws.sqs.Queue("a", opts=options) # FINDING
aws.sqs.Queue("b", opts=ResourceOptions.merge(options, ResourceOptions(protect=True))) # FINDING
aws.sqs.Queue("c", opts=ResourceOptions(provider=cluster, providers=[east]))
hands_on = aws.sqs.Queue("d", opts=options)
k8s.core.v1.Namespace("e", opts=ResourceOptions(parent=hands_on))
azure.resources.ResourceGroup("f", opts=ResourceOptions(provider=azure.Provider("azure")))`),
    Go: go(`func add(ctx *pulumi.Context, cluster *kubernetes.Provider) {
  sqs.NewQueue(ctx, "a", nil, pulumi.Provider(cluster)) // FINDING
}
func main() { pulumi.Run(func(ctx *pulumi.Context) error {
  cluster, err := kubernetes.NewProvider(ctx, "cluster", nil)
  east, err := aws.NewProvider(ctx, "east", nil)
  add(ctx, cluster)
  options := []pulumi.ResourceOption{pulumi.Provider(cluster)}
  sqs.NewQueue(ctx, "b", nil, options...) // FINDING
  sqs.NewQueue(ctx, "c", nil, pulumi.Provider(east))
  sqs.NewQueue(ctx, "d", nil, pulumi.Provider(east), pulumi.Provider(cluster))
  return err
}) }`),
    "C#": csharp(`return await Deployment.RunAsync(() => {
  var cluster = new K8s.Provider("cluster");
  new Aws.Sqs.Queue("a", new() { }, new() { Provider = cluster }); // FINDING
  new Aws.Sqs.Queue("b", new(), new CustomResourceOptions { Provider = new Aws.Provider("east") });
});`),
    Java: java(`public class App { public static void main(String[] args) { Pulumi.run(ctx -> {
  var cluster = new com.pulumi.kubernetes.Provider("cluster");
  var east = new com.pulumi.aws.Provider("east");
  new Queue("a", QueueArgs.Empty, CustomResourceOptions.builder().provider(cluster).build()); // FINDING
  new Queue("b", QueueArgs.Empty, CustomResourceOptions.builder().provider(east).build());
}); } }`),
    YAML: {
      "Pulumi.yaml": `name: app
runtime: yaml
resources:
  cluster: { type: "pulumi:providers:kubernetes" }
  a: # FINDING
    { type: "aws:sqs:Queue", options: { provider: "\${cluster}" } }
  b: { type: "kubernetes:core/v1:Namespace", options: { provider: "\${cluster}" } }
  c: { type: "eks:Cluster", options: { provider: "\${cluster}" } }
  d: { type: "aws:sqs:Queue" }`,
    },
  }),
)("in %s", async (_, files) => {
  expect((await check(files)).places).toEqual(markedLines(files));
});
