import { createProject } from "../harness/engine";
import { findings, messageOf, REGION, verdict } from "./support";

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
