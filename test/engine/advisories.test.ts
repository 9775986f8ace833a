// The advisories that depend on what is deployed.
import { createProject } from "../harness/engine";
import { findings, program, verdict } from "./support";

const policyConfig = { all: "disabled", "provider-known-bad-version": "mandatory" };

const gcp = (providerName: string, version: string, name: string, type: string) =>
  `new Resource("gcp:compute/${type}", "${name}", {}, {
    provider: new Provider("gcp", "${providerName}", { project: "shop" }, { version: "${version}" }) });`;
const NAT = "routerNat:RouterNat";

const settings = (name: string, object: string, options = "") =>
  `new Resource("kubernetes:core/v1:ConfigMap", "${name}", { metadata: { name: "${object}" } }, { version: "4.28.0", ${options} });`;

let project;
const write = (...parts: string[]) => project.write(program(parts.join("\n")));

beforeAll(async () => {
  project = await createProject();
  write(
    gcp("old", "7.18.0", "from-old", NAT),
    gcp("recent", "7.35.0", "from-recent", NAT),
    settings("first", "web"),
    settings("kept", "kept"),
  );
  expect(verdict(await project.up({ pack: null }))).toBe("passed");
});

test("a release is reported only for the resource whose state it harms", async () => {
  write(
    ...["old", "recent", "new"].map((name) => gcp(name, "8.20.0", `from-${name}`, NAT)),
    settings("second", "web", 'aliases: [{ name: "first" }]'),
    settings("kept", "kept"),
    settings("added", "another"),
  );
  const preview = await project.preview({ policyConfig });
  expect(preview.violations).toMatchObject([
    { message: expect.stringMatching(/"from-old", whose state version 7\.18\.0 wrote/) },
  ]);
  expect(verdict(preview)).toBe("blocked");
});

test("a rename that would delete a live Kubernetes object is stopped before the create", async () => {
  write(settings("second", "web"), settings("kept", "kept"));
  const update = await project.up({ policyConfig });
  expect(findings(update)).toEqual(["provider-known-bad-version: second"]);
  expect(update.violations[0].message).toContain('aliases: [{ name: "first" }]');
  const names = (await project.state()).map(({ urn }) => urn.split("::").at(-1));
  expect(names).toContain("first");
  expect(names).not.toContain("second");
});
