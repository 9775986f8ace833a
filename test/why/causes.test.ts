import {
  BUCKET,
  causesIn,
  DEFAULT,
  dependingOn,
  digestOf,
  eventsOf,
  headline,
  LOST_REGION,
  metadataOf,
  onProvider,
  providerUrn,
  step,
  TOPIC,
  UNKNOWN,
  urnOf,
  why,
} from "./plans";

const [bucket, topic] = [urnOf(BUCKET, "invoices"), urnOf(TOPIC, "alerts")];
const PROJECT = { "Pulumi.yaml": "name: shop\nruntime: nodejs\n" };
const SECRET = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", ciphertext: "[secret]" };
const renamedBucket = { before: { bucket: "old-value" }, after: { bucket: "new-value" }, keys: ["bucket"] };

async function only(plan, files?) {
  const causes = await causesIn(plan, files);
  expect(causes).toHaveLength(1);
  return causes[0];
}

describe("a provider", () => {
  const east = providerUrn("east");
  const changed = (urn, before, after, keys?) => step("replace", urn, { before, after, keys });

  test("the whole report of a lost region", async () => {
    const program = `import * as aws from "@pulumi/aws";\nnew aws.sns.Topic("alerts");\nnew aws.s3.Bucket("invoices");\n`;
    expect(await why(eventsOf(LOST_REGION), [], { ...PROJECT, "index.ts": program })).toEqual({
      status: 1,
      stderr: "",
      stdout: `2 resources are replaced because the default aws provider lost its region (it was us-east-1).
  aws:s3/bucket:Bucket "invoices"  index.ts:3  holds data
  aws:sns/topic:Topic "alerts"     index.ts:2
  Fix: pulumi config set aws:region us-east-1 --stack prod
`,
    });
  });

  test("a saved --json says that it cannot show a default provider's setting", async () => {
    const cause = await only(digestOf(LOST_REGION));
    expect(cause).toMatchObject({ kind: "provider", urn: DEFAULT, keys: [] });
    expect(cause.message).toMatch(/does not show which setting.*\n.*config has no aws:region/);
  });

  test("an upgrade renames the default provider, and its version is no cause", async () => {
    const upgraded = providerUrn("default_6_1_0");
    const cause = await only(
      eventsOf([
        step("create", upgraded, { after: { version: "6.1.0", region: "eu-west-1" } }),
        onProvider(bucket, DEFAULT, upgraded),
        step("delete", DEFAULT, { before: { version: "6.0.0", region: "us-east-1" } }),
      ]),
    );
    expect(cause.keys).toEqual(["region"]);
    expect(headline(cause)).toContain("default aws provider changed its region from us-east-1 to eu-west-1");
  });

  test("a region that aws 7 copies into each resource is the provider's doing", async () => {
    const regions = { before: { region: "us-east-1" }, after: { region: "us-west-2" } };
    const steps = [step("update", DEFAULT, regions), step("replace", bucket, { ...regions, keys: ["region"] })];
    for (const form of [eventsOf, digestOf]) {
      const cause = await only(form(steps, { config: { "aws:region": "us-west-2" } }));
      expect(cause).toMatchObject({ kind: "provider", keys: ["region"] });
      expect(cause.message).toContain("pulumi config set aws:region us-east-1");
    }
  });

  test("so is a secret one, which the resources hold in clear", async () => {
    const [old, now] = [{ provider: `${east}::1` }, { provider: `${east}::1` }];
    const copied = { before: { region: "us-east-1" }, after: { region: "us-west-2" }, keys: ["region"], old, now };
    const cause = await only(
      eventsOf([step("update", east, { before: { region: SECRET } }), step("replace", bucket, copied)]),
    );
    expect(cause.kind).toBe("provider");
    expect(cause.message).not.toContain("us-");
  });

  test("another provider with another region", async () => {
    const steps = [
      step("same", DEFAULT, { before: { region: "us-east-1" } }),
      step("create", east, { after: { region: "us-east-2" } }),
      onProvider(topic, DEFAULT, east),
    ];
    expect(headline(await only(eventsOf(steps)))).toContain(
      '"east" takes over from the default aws provider, and differs in region (us-east-2 instead of us-east-1)',
    );
  });

  test("a setting that the preview does not know is not certain", async () => {
    const steps = [changed(east, { region: "us-east-1" }, { region: UNKNOWN }, ["region"]), onProvider(topic, east)];
    const cause = await only(eventsOf(steps));
    expect(cause.certain).toBe(false);
    expect(headline(cause)).toMatch(/^1 resource may be replaced .* does not know/);
  });

  test("a provider that is replaced for a replaced cluster leads to the cluster", async () => {
    const [cluster, k8s] = [urnOf("aws:eks/cluster:Cluster", "main"), providerUrn("k8s", "kubernetes")];
    const now = dependingOn({ kubeconfig: [cluster] });
    const cause = await only(
      digestOf([
        step("replace", cluster, { before: { roleArn: "a" }, after: { roleArn: "b" }, keys: ["roleArn"] }),
        step("replace", k8s, {
          before: { kubeconfig: "x" },
          after: { kubeconfig: UNKNOWN },
          keys: ["kubeconfig"],
          now,
        }),
        onProvider(urnOf("kubernetes:core/v1:Namespace", "web"), k8s),
      ]),
    );
    expect(cause).toMatchObject({ kind: "property", urn: cluster, resources: [{ urn: cluster }, { through: k8s }] });
  });

  test("a provider that is deleted ahead of its dependency is not taken for an import", async () => {
    const steps = [step("replace", east, { now: { id: UNKNOWN } }), onProvider(topic, east, east, { keys: undefined })];
    expect((await only(digestOf(steps))).kind).toBe("provider");
  });

  test("another provider with the same settings", async () => {
    const [west, inputs] = [providerUrn("west"), { before: { region: "us-east-1" } }];
    const steps = [step("create", west, inputs), onProvider(topic, east, west), step("delete", east, inputs)];
    expect((await only(eventsOf(steps))).message).toContain('give "west" an alias to "east"');
  });

  test.each([
    ["another CA", { "certificate-authority-data": "TkVXQ0E=" }, "the same server has another certificate authority"],
    ["another server", { server: "https://two.example" }, "it names another server"],
  ])("a kubeconfig with %s, of which nothing is printed", async (_, edit, words) => {
    const kubeconfig = (more) =>
      JSON.stringify({
        "current-context": "c",
        contexts: [{ name: "c", context: { cluster: "k" } }],
        clusters: [
          { name: "k", cluster: { server: "https://one.example", "certificate-authority-data": "T0xEQ0E=", ...more } },
        ],
      });
    const k8s = providerUrn("k8s", "kubernetes");
    const provider = changed(k8s, { kubeconfig: kubeconfig({}) }, { kubeconfig: kubeconfig(edit) }, ["kubeconfig"]);
    const cause = await only(eventsOf([provider, onProvider(urnOf("kubernetes:core/v1:Service", "web"), k8s)]));
    expect(headline(cause)).toContain(words);
    expect(JSON.stringify(cause)).not.toMatch(/example|Q0E=/);
  });

  test("neither a secret target nor any other setting is printed", async () => {
    const [before, after] = [
      { region: SECRET, token: "old-value" },
      { region: "eu-west-1", token: "new-value" },
    ];
    const cause = await only(eventsOf([changed(east, before, after, ["region", "token"]), onProvider(topic, east)]));
    expect(headline(cause)).toMatch(/changed its region and changed its token\.$/);
    expect(cause.message).not.toContain("-value");
  });
});

describe("a property", () => {
  test("is named by its path, and its value is not printed", async () => {
    const detailedDiff = { "rules[0].name": { kind: "update-replace" }, tags: { kind: "update" } };
    const inputs = { before: { rules: [{ name: "old-value" }] }, after: { rules: [{ name: "new-value" }] } };
    const cause = await only(digestOf([step("replace", bucket, { ...inputs, keys: ["rules"], detailedDiff })]));
    expect(cause).toMatchObject({ kind: "property", keys: ["rules"], certain: true });
    expect(headline(cause)).toBe('1 resource is replaced because Bucket "invoices" changed the input rules[0].name.');
    expect(cause.message).not.toContain("-value");
  });

  const follower = (urn, source, more = {}) =>
    step("replace", urn, {
      before: { source: "x" },
      after: { source: UNKNOWN },
      keys: ["source"],
      now: dependingOn({ source: [source] }),
      ...more,
    });

  test("what only follows is listed under it, however far away", async () => {
    const last = urnOf(TOPIC, "last");
    const cause = await only(
      digestOf([step("replace", bucket, renamedBucket), follower(topic, bucket), follower(last, topic)]),
    );
    expect(cause.certain).toBe(true);
    expect(cause.resources.map(({ urn, through }) => [urn, through])).toEqual([
      [bucket, undefined],
      [topic, bucket],
      [last, topic],
    ]);
  });

  test("a dependant with a change of its own is a cause of its own", async () => {
    const own = follower(topic, bucket, { after: { source: UNKNOWN, name: "n" }, keys: ["source", "name"] });
    expect((await causesIn(digestOf([step("replace", bucket, renamedBucket), own]))).map(({ urn }) => urn)).toEqual([
      bucket,
      topic,
    ]);
  });

  test("an unknown value from a resource that stays is not certain", async () => {
    const cause = await only(digestOf([step("update", bucket), follower(topic, bucket)]));
    expect(cause).toMatchObject({
      certain: false,
      message: expect.stringContaining('It comes from Bucket "invoices".'),
    });
  });

  test("an input that is as before is not said to have changed", async () => {
    const cause = await only(digestOf([step("replace", bucket, { before: { bucket: "a" }, keys: ["bucket"] })]));
    expect(headline(cause)).toContain("the provider finds a difference in the input bucket");
  });

  test.each([
    [{}, "set enableConfigMapMutable"],
    [{ immutable: true }, "which is marked immutable"],
  ])("a ConfigMap's data, with %j", async (more, words) => {
    const inputs = { before: { data: { a: "1" }, ...more }, after: { data: { a: "2" }, ...more }, keys: [".data"] };
    const cause = await only(eventsOf([step("replace", urnOf("kubernetes:core/v1:ConfigMap", "settings"), inputs)]));
    expect(cause.message).toContain(words);
  });
});

describe("a replacement that was asked for", () => {
  test.each([
    ["--replace", { keys: ["id"] }, "--replace"],
    ["a taint", { keys: ["id"], old: { taint: true } }, "a taint"],
    ["replaceWith", { keys: ["replaceWith"] }, "a replaceWith option"],
    ["deletedWith", { keys: ["deletedWith"] }, "a deletedWith option"],
    ["a trigger", { old: { replacementTrigger: 1 }, now: { replacementTrigger: 2 } }, "replacementTrigger"],
    ["an update that was cut short", { old: { pendingReplacement: true } }, "an earlier update deleted"],
  ])("by %s", async (_, fields, words) => {
    const cause = await only(digestOf([step("replace", topic, fields)]));
    expect([cause.kind, headline(cause)]).toEqual(["requested", expect.stringContaining(words)]);
  });

  test("an input named id is a property", async () => {
    const fields = { before: { id: "a" }, after: { id: "b" }, keys: ["id"] };
    expect((await only(digestOf([step("replace", topic, fields)]))).kind).toBe("property");
  });
});

test("a replacement with no reason is unexplained, and the report says what the input lacks", async () => {
  const cause = await only(eventsOf([step("replace", topic)]));
  expect(cause).toMatchObject({ kind: "unexplained", message: expect.stringContaining("An event log lacks") });
});

test("an import option is named in the program's language, with its line", async () => {
  const program = `import pulumi, pulumi_aws as aws\naws.sns.Topic("alerts",\n  opts=pulumi.ResourceOptions(import_="x"))\n`;
  const files = { "Pulumi.yaml": "name: shop\nruntime: python\n", "__main__.py": program };
  const plans = [
    eventsOf([step("import-replacement", topic), step("replace", topic)]),
    digestOf([step("replace", topic, { now: { importID: "x" } })]),
  ];
  for (const plan of plans) {
    const cause = await only(plan, files);
    expect(cause).toMatchObject({
      kind: "import",
      message: expect.stringMatching(/`import_` option[^]*__main__.py:3/),
    });
  }
});

describe("a deletion", () => {
  const inApply = `import * as aws from "@pulumi/aws";
const logs = new aws.s3.Bucket("logs");
logs.id.apply((id) => new aws.sns.Topic("alerts", { displayName: id }));\n`;
  const files = { ...PROJECT, "index.ts": inApply };

  test("in an apply that did not run is not certain", async () => {
    const cause = await only(digestOf([step("update", urnOf(BUCKET, "logs")), step("delete", topic)]), files);
    expect(cause).toMatchObject({
      kind: "apply",
      certain: false,
      resources: [{ op: "delete", file: "index.ts", line: 3 }],
    });
  });

  test("in a preview that knows every value is real, whatever an apply can create", async () => {
    expect(await only(digestOf([step("delete", topic)]), files)).toMatchObject({ kind: "removed", certain: true });
  });

  test("is not judged by another project's source", async () => {
    const other = { ...files, "Pulumi.yaml": "name: other\nruntime: nodejs\n" };
    const cause = await only(digestOf([step("update", bucket), step("delete", topic)]), other);
    expect(cause).toMatchObject({ kind: "removed", message: expect.stringContaining("source was not read") });
  });

  test("says that its position is an old one", async () => {
    const gone = step("delete", bucket, { old: { sourcePosition: "project:///my%20code/store.ts#7,1" } });
    expect((await why(digestOf([gone]))).stdout).toContain('"invoices"  was at my code/store.ts:7  holds data');
  });

  test("beside a created look-alike is a rename, with the alias", async () => {
    const inputs = { before: { tags: { team: "web" } } };
    const cause = await only(
      digestOf([step("create", urnOf(BUCKET, "bills"), inputs), step("delete", bucket, inputs)]),
      PROJECT,
    );
    expect(cause).toMatchObject({
      kind: "rename",
      resources: [{ urn: bucket, alias: 'aliases: [{ name: "invoices" }]' }],
    });
  });

  test("beside a created look-alike that names the same cloud object says so", async () => {
    const [type, inputs] = [
      "aws:iam/rolePolicyAttachment:RolePolicyAttachment",
      { before: { role: "r", policyArn: "p" } },
    ];
    const cause = await only(
      digestOf([step("create", urnOf(type, "b"), inputs), step("delete", urnOf(type, "a"), inputs)]),
    );
    expect(cause.message).toContain("Both name one cloud object");
  });

  test("beside a created look-alike of another API version gives the old type", async () => {
    const [old, current] = ["v1beta1", "v1"].map((version) => urnOf(`kubernetes:batch/${version}:CronJob`, "sweep"));
    const cause = await only(digestOf([step("create", current), step("delete", old)]), PROJECT);
    expect(cause.message).toMatch(
      /have the type kubernetes:batch\/v1:CronJob[^]*type: "kubernetes:batch\/v1beta1:CronJob"/,
    );
  });

  test("of what was only read, of a provider or of a component is none", async () => {
    const steps = [
      step("delete", bucket, { old: { external: true } }),
      step("delete", providerUrn("east")),
      step("delete", urnOf("acme:index:Site", "site"), { old: { custom: false } }),
    ];
    expect(await causesIn(digestOf(steps))).toEqual([]);
  });

  test("by a refresh is a note, and no cause", async () => {
    const more = [{ resOutputsEvent: { metadata: metadataOf(step("delete", bucket)) } }];
    const { status, stdout } = await why(eventsOf([step("refresh", bucket)], { more }));
    expect([status, stdout]).toEqual([0, expect.stringContaining('The refresh did not find Bucket "invoices"')]);
  });
});

describe("--fail-on", () => {
  const [harmless, withData] = [topic, bucket].map((urn) => digestOf([step("delete", urn)]));
  const retained = digestOf([step("delete", bucket, { old: { retainOnDelete: true } })]);
  const ofProvider = eventsOf(LOST_REGION.slice(0, 2));

  test.each([
    ["risky", [0, 0, 0, 1, 1]],
    ["any", [0, 1, 1, 1, 1]],
    ["never", [0, 0, 0, 0, 0]],
  ])("%s", async (value, expected) => {
    const codes: number[] = [];
    for (const plan of [digestOf([]), harmless, retained, withData, ofProvider]) {
      codes.push((await why(plan, ["--fail-on", value])).status);
    }
    expect(codes).toEqual(expected);
  });
});
