import { markedLines } from "../harness/source";
import { csharp, go, java, python, typescript } from "./programs";
import { harnessFor } from "./support";

const { preview, check } = harnessFor("resource-after-awaited-output");
const withQueue = (code: string) =>
  typescript(`const queue = new aws.sqs.Queue("jobs"), network = new pulumi.StackReference("network");
const topic = (name?) => new aws.sns.Topic("t", { displayName: name });
const valueOf = (output) => new Promise((resolve) => output.apply((value) => resolve(value)));
${code}`);

test.each(
  Object.entries({
    "TypeScript's forms": withQueue(`async function a() {
  const arn = await new Promise((done) => queue.arn.apply(done)); // FINDING
  new aws.sns.Topic("t", { displayName: arn });
}
const b = async () => new aws.sns.Topic("t", { displayName: await valueOf(queue.arn) }); // FINDING
const c = async () => topic(await (queue.arn as any).promise()); // FINDING
const d = async () => (await Promise.all([queue.arn, queue.url].map(valueOf))).forEach(topic); // FINDING
const e = () => valueOf(queue.arn).then(topic); // FINDING
async function f() {
  const { promise, resolve } = Promise.withResolvers();
  queue.arn.apply((arn) => resolve(arn));
  topic(await promise); // FINDING
}
async function ready() { await valueOf(queue.id); }
async function g() { await ready(); topic(); } // FINDING
async function reportedItself() { return topic(await valueOf(queue.id)); } // FINDING
async function h() { await reportedItself(); topic(); }
export async function i(id: pulumi.Output<string>) { topic(await valueOf(id)); } // FINDING
async function j() { topic(await valueOf(aws.sqs.getQueueOutput({ name: queue.name }).arn)); } // FINDING
async function k() { if (!pulumi.runtime.isDryRun()) topic(await valueOf(queue.id)); } // FINDING
async function l() { topic(await valueOf<string>(queue.id)); } // FINDING`),
    "TypeScript's look-alikes": withQueue(`import * as path from "path";
import { S3 } from "aws-sdk";
async function a() { topic((await aws.getRegion()).name); topic(await network.getOutputValue("name")); topic(); }
async function b() { topic(await valueOf(network.getOutput("name"))); }
async function c() { topic(await valueOf(new pulumi.Config().requireSecret("name").apply((name) => name))); }
async function d() { topic(await valueOf(aws.getRegionOutput().name)); }
async function e() { topic(await queue.arn); }
async function f() { topic(); console.log(await valueOf(queue.arn)); }
async function g() { topic(valueOf(queue.arn)); topic(); }
async function h() { await new S3().getObject({ Key: queue.id.get() }).promise(); topic(); }
async function i() { await new Promise((resolve) => setTimeout(resolve, 1)); topic(); }
async function j() { if (!pulumi.runtime.isDryRun()) console.log(await valueOf(queue.id)); topic(); }
async function k() { console.log(await valueOf<string>(new aws.sqs.Queue("before").arn)); }
queue.id.apply((id) => path.resolve(id));
queue.id.apply(async () => topic(await valueOf(queue.arn)));`),
    Python: python(`queue, network = aws.sqs.Queue("jobs"), pulumi.StackReference("network")
async def a():
    arn = await queue.arn.future() # FINDING
    aws.sns.Topic("t", display_name=arn)
async def b():
    ready = asyncio.get_running_loop().create_future()
    queue.arn.apply(lambda arn: ready.set_result(arn))
    aws.sns.Topic("t", display_name=await asyncio.wait_for(ready, 60)) # FINDING
def value_of(output):
    return asyncio.get_event_loop().run_until_complete(output.future())
def c():
    aws.sns.Topic("t", display_name=value_of(queue.arn)) # FINDING
async def d():
    aws.sns.Topic("t", display_name=await network.get_output("name").future())
    aws.sns.Topic("u", display_name=value_of(network.require_output("name")))
    aws.sns.Topic("v", display_name=(await network.get_output_details("name")).value)
    aws.sns.Topic("w", display_name=queue.arn.future())
    print(await queue.arn.future())`),
    Go: go(`func a(ctx *pulumi.Context, queue *sqs.Queue) {
  internals.UnsafeAwaitOutput(ctx.Context(), queue.Arn) // FINDING
  sqs.NewQueue(ctx, "dead", nil)
}
func valueOf(output pulumi.StringOutput) string {
  values := make(chan string)
  output.ApplyT(func(value string) string { values <- value; return value })
  return <-values
}
func b(ctx *pulumi.Context, queue *sqs.Queue) { sqs.NewQueue(ctx, valueOf(queue.Name), nil) } // FINDING
func c(ctx *pulumi.Context, queue *sqs.Queue) {
  var group sync.WaitGroup
  queue.Arn.ApplyT(func(arn string) string { defer group.Done(); return arn })
  group.Wait() // FINDING
  sqs.NewQueue(ctx, "dead", nil)
}
func main() { pulumi.Run(func(ctx *pulumi.Context) error {
  network, err := pulumi.NewStackReference(ctx, "network", nil)
  queue, err := sqs.NewQueue(ctx, valueOf(network.GetStringOutput(pulumi.String("name"))), nil)
  done := make(chan bool)
  go func() { done <- true }()
  <-done
  a(ctx, queue); b(ctx, queue); c(ctx, queue)
  return err
}) }`),
    "C#": csharp(`return await Deployment.RunAsync(async () => {
  var network = new StackReference("network");
  var name = await network.GetValueAsync("name");
  var region = await Aws.GetRegion.InvokeAsync();
  var queue = new Aws.Sqs.Queue("jobs");
  var arn = await OutputUtilities.GetValueAsync(queue.Arn); // FINDING
  new Aws.Sns.Topic("a");
  var source = new TaskCompletionSource<string>();
  queue.Url.Apply(url => source.TrySetResult(url));
  new Aws.Sns.Topic("b", new() { DisplayName = source.Task.Result }); // FINDING
  source.Task.GetAwaiter().GetResult(); // FINDING
  new Aws.Sns.Topic("c");
  await source.Task;
});`),
    Java: java(`public class App { public static void main(String[] args) { Pulumi.run(ctx -> {
  AwsFunctions.getRegionPlain().join();
  var queue = new Queue("jobs");
  var arn = new CompletableFuture<String>();
  queue.arn().applyValue(arn::complete);
  arn.thenAccept(value -> new Queue("later")); // FINDING
  new Queue(arn.join()); // FINDING
  System.out.println(arn.get());
}); } }`),
  }),
)("in %s", async (_, files) => {
  expect((await check(files)).places).toEqual(markedLines(files));
});

test("a preview shows the wait and the resource", async () => {
  const [{ message }] = await preview({ files: withQueue("export = async () => topic(await valueOf(queue.arn));") });
  expect(message).toMatch(/^index.ts:7: This waits for an Output, and aws.sns.Topic "t" is created after it/);
  expect(message).toContain("index.ts:5: created here");
});

test.each([
  ["passes", "", []],
  ["is reported if the program imports it", 'import "./queue.test";', ["queue.test.ts:4"]],
])("a wait in a test file %s", async (_, code, places) => {
  const unitTest = `import * as aws from "@pulumi/aws";
test("queue", async () => {
  const queue = new aws.sqs.Queue("jobs");
  await new Promise((done) => queue.arn.apply(done));
  new aws.sns.Topic("t");
});`;
  expect((await check({ ...typescript(code), "queue.test.ts": unitTest })).places).toEqual(places);
});
