import { regionOf } from "../../src/providers";
import { deployedDefault } from "../../src/state/deployed-default";
import { defaultProvider, deployedStack, provider, resource, secret } from "../harness/mock-stack";

const UPDATED = { stored: { created: "2026-01-01T00:00:00Z", modified: "2026-02-01T00:00:00Z" } };
const aws = (region, version = "6.66.0") => defaultProvider("aws", { region, version });
const on = (used, ...regions) =>
  regions.map((region, at) => {
    const props = used.props.version === "7.48.0" ? { region } : {};
    const outputs = { arn: `arn:aws:sqs:${region}:1:q` };
    return resource("aws:sqs/queue:Queue", `${used.name}-${at}`, props, { provider: used, outputs });
  });

test.each([
  ["the provider's input", on(aws("a"), "a"), "a"],
  ["most ARNs, without one", on(aws(undefined), "a", "b", "b"), "b"],
  ["aws 7, beside a resource that names another", on(aws("a", "7.48.0"), "a", "b", "b"), "a"],
  ["aws 7, after a blocked update changed the provider", on({ ...aws("b", "7.48.0"), ...UPDATED }, "a"), "a"],
  ["nothing on the default provider", on(provider("aws", "main", { region: "a" }), "a"), undefined],
  ["a tie", on(aws(undefined), "a", "b"), "state does not show the region"],
  ["two default providers", [...on(aws("a"), "a"), ...on(aws("b", "5.0.0"), "b")], "state shows more than one region"],
  ["a secret", on(aws(secret("a")), "a"), "the deployed region is a secret"],
])("the region to pin: %s", (_name, deployed, expected) => {
  const answer = deployedDefault(deployedStack({ deployed }), regionOf("aws"));
  expect(answer?.message ?? answer).toBe(expected);
});
