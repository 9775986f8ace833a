import { join } from "node:path";
import { expectStopped } from "../engine/moves";
import { findings, messageOf, placed, REGION, verdict } from "../engine/support";
import { createProject, writeFiles } from "../harness/engine";
import { markedLines } from "../harness/source";

const CLASSES = `
import pulumi


class Bucket(pulumi.CustomResource):
    def __init__(self, name, prefix=None, opts=None):
        super().__init__("aws:s3/bucket:Bucket", name, {"arn": None, "bucketPrefix": prefix}, opts)


class Provider(pulumi.ProviderResource):
    def __init__(self, name, region):
        super().__init__("aws", name, {"region": region})
`;

const program = (providerName, logs) => `import pulumi
from classes import Bucket, Provider

uploads = Bucket("uploads")
replica = Provider(${providerName}, "us-east-1")
Bucket("replica", opts=pulumi.ResourceOptions(provider=replica))
${logs}
`;

describe("a Python program on the real language host", () => {
  let project;

  beforeAll(async () => {
    project = await createProject({ runtime: "python", files: { "classes.py": CLASSES }, config: REGION });
  });

  test("is blocked for a resource in apply and for a provider named from an Output", async () => {
    project.write({ "__main__.py": program(`f"for-{uploads.id}"`, `uploads.id.apply(lambda id: Bucket("logs", id))`) });
    const preview = await project.preview();
    expect(verdict(preview)).toBe("blocked");
    expect(findings(preview)).toEqual(["provider-urn-from-output: for-<output>", "resource-in-apply: the stack"]);
    expect(messageOf(preview, "resource-in-apply")).toContain("__main__.py:7");
  });

  test("passes once both are corrected", async () => {
    project.write({ "__main__.py": program(`"replica"`, `Bucket("logs", uploads.id)`) });
    const preview = await project.preview();
    expect(findings(preview)).toEqual([]);
    expect(verdict(preview)).toBe("passed");
  });
});

/** Stands in for a provider's Python SDK. */
const pythonSdk = (name: string) => `import pulumi

class Provider(pulumi.ProviderResource):
    def __init__(self, name, **inputs):
        super().__init__("${name}", name, inputs)

class Queue(pulumi.CustomResource):
    def __init__(self, name, opts=None, **inputs):
        super().__init__("${name}:sqs/queue:Queue", name, {"arn": None, **inputs}, opts)
`;

const PYTHON = `import json, pulumi, pulumi_aws as aws, pulumi_tls as tls
from pulumi import Output, ResourceOptions

queue = aws.Queue("jobs", opts=ResourceOptions(provider=aws.Provider("home", region="eu-west-1")))
aws.Queue("on-tls", opts=ResourceOptions(provider=tls.Provider("tls"))) # FINDING
aws.Queue("listed", policy=json.dumps({"Resource": str([queue.arn])}))
aws.Queue("formatted", policy=Output.json_dumps({"Resource": [queue.arn]}))

class Site(pulumi.ComponentResource):
    def __init__(self, name):
        super().__init__("acme:index:Site", name)
        aws.Queue("stray") # FINDING
        aws.Queue("child", opts=ResourceOptions(parent=self))

async def later():
    aws.Queue("known", policy=await Output.from_input("text").future())
    aws.Queue("late", policy=await queue.arn.future()) # FINDING

Site("site")
pulumi.export("done", later())
`;

test("a Python program gets one finding for each mistake, and none for its look-alike", async () => {
  const files = { "__main__.py": PYTHON };
  const project = await createProject({ runtime: "python", files, config: REGION });
  const sdks = join(project.scratch, "sdks");
  writeFiles(sdks, { "pulumi_aws.py": pythonSdk("aws"), "pulumi_tls.py": pythonSdk("tls") });
  const [foreign, stray, late] = markedLines(files);
  const preview = await project.preview({ env: { PYTHONPATH: sdks } });
  expect(placed(preview)).toEqual([
    `component-child-without-parent: ${stray}`,
    "input-from-stringified-output: listed",
    `provider-package-mismatch: ${foreign}`,
    `resource-after-awaited-output: ${late}`,
  ]);
  expect(verdict(preview)).toBe("passed");
});

test("a Python program whose region came from a profile is guarded by its resources' ARNs", async () => {
  const files = { "__main__.py": 'import pulumi\npulumi.CustomResource("aws:sqs/queue:Queue", "jobs", {})\n' };
  const project = await createProject({ runtime: "python", files });
  expect(verdict(await project.up({ pack: null, env: { STAND_IN_PROFILE_REGION: "eu-central-1" } }))).toBe("passed");
  const message = await expectStopped(project, { args: ["-c", "aws:region=us-east-1"] });
  expect(message).toContain("pulumi config set aws:region eu-central-1");
});
