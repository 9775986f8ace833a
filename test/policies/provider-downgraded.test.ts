import { defaultProvider, resource } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { preview } = harnessFor("provider-downgraded");
const on = (version, names = ["a", "b"]) => {
  const provider = defaultProvider("azure-native", { version });
  return names.map((name) => resource("azure-native:resources:ResourceGroup", name, {}, { provider }));
};

test("reports an older major version once, with both versions and the resources", async () => {
  expect(await preview({ deployed: on("10.1.0"), resources: on("9.90.0") })).toMatchObject([
    { level: "advisory", message: expect.stringMatching(/9\.90\.0.*10\.1\.0.*2 deployed resources: "a", "b"/s) },
  ]);
});

test.each([
  ["an upgrade", on("3.0.0"), on("4.0.0")],
  ["an older minor version", on("3.9.0"), on("3.1.0")],
  ["new resources on an older version", on("3.0.0"), [...on("3.0.0"), ...on("2.0.0", ["c"])]],
  ["a provider with no version", on("3.0.0"), on(undefined)],
  ["a first deployment", [], on("2.0.0")],
])("passes %s", async (_name, deployed, resources) => {
  expect(await preview({ deployed, resources })).toEqual([]);
});
