// Builds a preview's plan in both forms that Pulumi writes. test/engine/why.test.ts reads the engine's own.
import { writeTree } from "../harness/tree";
import { run } from "../cli/command";

export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
export const BUCKET = "aws:s3/bucket:Bucket";
export const TOPIC = "aws:sns/topic:Topic";

export const urnOf = (type, name) => `urn:pulumi:prod::shop::${type}::${name}`;
export const providerUrn = (name, pulumiPackage = "aws") => urnOf(`pulumi:providers:${pulumiPackage}`, name);
export const DEFAULT = providerUrn("default_6_0_0");
const ROOT = urnOf("pulumi:pulumi:Stack", "shop-prod");

/** `before` and `after` are inputs. `old` and `now` hold more fields of the two states. */
export function step(op, urn, { before = {}, after = before, keys, old, now, ...more } = {}) {
  const isProvider = urn.includes("pulumi:providers:");
  const state = (inputs) => ({ urn, custom: true, inputs, provider: isProvider ? "" : `${DEFAULT}::1` });
  return {
    op,
    urn,
    replaceReasons: keys,
    oldState: op === "create" ? undefined : { ...state(before), id: "old-id", ...old },
    newState: op.startsWith("delete") ? undefined : { ...state(after), ...now },
    ...more,
  };
}

/** A resource that the engine replaces for its provider. */
export function onProvider(urn, from = DEFAULT, to = from, more = {}) {
  const [old, now] = [{ provider: `${from}::1` }, { provider: `${to}::${UNKNOWN}` }];
  return step("replace", urn, { keys: ["provider"], old, now, ...more });
}

export const dependingOn = (dependencies) => ({ propertyDependencies: dependencies });

export function digestOf(steps, { config = {}, diagnostics } = {}) {
  const shown = steps.filter(({ urn }) => !/:providers:[\w-]+::default/.test(urn));
  return `${JSON.stringify({ config, steps: [step("same", ROOT), ...shown], diagnostics, duration: 1 }, null, 4)}\n`;
}

export function eventsOf(steps, { config = {}, more = [] } = {}) {
  const events = [
    { preludeEvent: { config } },
    ...[step("same", ROOT), ...steps].map((each) => ({ resourcePreEvent: { metadata: metadataOf(each) } })),
    ...more,
    { summaryEvent: {} },
    { cancelEvent: {} },
  ];
  return events.map((event, sequence) => `${JSON.stringify({ sequence, timestamp: 1, ...event })}\n`).join("");
}

export function metadataOf({ op, urn, replaceReasons, diffReasons, detailedDiff, oldState = null, newState = null }) {
  return { op, urn, old: oldState, new: newState, keys: replaceReasons, diffs: diffReasons, detailedDiff };
}

/** Runs `why` on a saved plan, beside `files`. */
export function why(plan: string | Buffer, args: string[] = [], files = {}) {
  return run(writeTree({ plan, ...files }), ["why", "--input", "plan", ...args]);
}

export async function causesIn(plan: string, files = {}) {
  const { stdout, stderr } = await why(plan, ["--format", "json"], files);
  expect(stderr).toBe("");
  return JSON.parse(stdout).causes;
}

export const headline = ({ message }) => message.split("\n")[0];

export const LOST_REGION = [
  step("replace", DEFAULT, { before: { region: "us-east-1" }, after: {}, keys: ["region"] }),
  onProvider(urnOf(TOPIC, "alerts")),
  onProvider(urnOf(BUCKET, "invoices")),
];
