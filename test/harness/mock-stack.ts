// Runs the real adapter, behind the policy SDK's real decoding and unknown-value proxy, over a stack that a test describes:
//
//   const aws = defaultProvider("aws", { region: "eu-west-1" });
//   const vpc = resource("aws:ec2/vpc:Vpc", "main", { cidrBlock: unknown, token: secret("s3") }, { provider: aws });
//   const { of } = await runStack({ resources: [vpc], env: { AWS_REGION: "eu-west-1" } });
//   expect(of("default-provider-region")).toMatchObject([{ level: "mandatory", name: aws.name }]);
import { unknownStringValue } from "@pulumi/policy/proxy";
import { specialSecretSig, specialSigKey } from "@pulumi/pulumi/runtime/rpc";
import { join } from "node:path";
import { policies as allPolicies } from "../../policies";
import { CouldNotTell } from "../../src/model/could-not-tell";
import type { Policy } from "../../src/model/policy";
import type { Host } from "../../src/pack/host";
import { adaptPolicies } from "../../src/pack/pack";
import { ExportParser } from "../../src/state/export-format";
import { Reducer } from "../../src/state/reducer";
import { startEngine, type WireResource } from "./mock-engine";
import { writeTree } from "./tree";

export interface MockResource {
  type: string;
  name: string;
  /** Its inputs. */
  props?: Record<string, unknown>;
  /** What stack policies see. The default is its inputs. */
  outputs?: Record<string, unknown>;
  /** It joins the stack by itself, before this resource. */
  provider?: MockResource;
  /** It joins the stack by itself, too. */
  parent?: MockResource;
  /** The deployed resource that the engine has found by an alias. */
  aliasOf?: MockResource;
  /** Further fields of its entry in state, such as `id`, `delete` or `modified`. */
  stored?: Record<string, unknown>;
  /** For each input, the resources whose outputs went into it. They join the stack by themselves. */
  dependencies?: Record<string, MockResource[]>;
}

export interface MockStack {
  /** The root stack resource is always there. */
  resources?: MockResource[];
  /** What is in state, where every secret is encrypted. The default is nothing. */
  deployed?: MockResource[];
  /** Runs as an update, not a preview. It does not stop at a violation. */
  update?: boolean;
  /** Runs with `--refresh`, so that the pack compares the shell with state first. */
  refresh?: boolean;
  /** The stack's config. Without it PULUMI_CONFIG is unset, as under a current CLI. */
  config?: Record<string, unknown>;
  env?: Record<string, string | undefined>;
  /** As for `--policy-pack-config`. */
  policyConfig?: Record<string, unknown>;
  /**
   * The project's files. Pulumi.yaml defaults to the project "app" on Node.js. Without `files` it is an empty YAML
   * program, and with `null` there is no folder to find.
   */
  files?: Record<string, string | Buffer> | null;
  /** The project's folder among `files`. */
  projectDir?: string;
  /** Runs as `pulumi policy analyze` does: with no stack, project or config. */
  audit?: boolean;
  /** The defaults are "dev", "app" and every policy. */
  stack?: string;
  project?: string;
  policies?: readonly Policy[];
  /** What a team's own pack passes in code. */
  packConfig?: Record<string, unknown>;
  /** Changes to the process that the pack believes it is in. */
  host?: Partial<Host>;
}

export interface Violation {
  policy: string;
  level: string;
  urn: string;
  /** The name of the resource that it is reported on. */
  name: string;
  /** Less the policy's description, which the SDK puts first. */
  message: string;
}

/** A value that the engine does not know yet. */
export const unknown: string = unknownStringValue;

export function secret(value: unknown) {
  return { [specialSigKey]: specialSecretSig, value };
}

export function resource(type: string, name: string, props = {}, more: Partial<MockResource> = {}): MockResource {
  return { type, name, props, ...more };
}

export function provider(pulumiPackage: string, name: string, props = {}, more: Partial<MockResource> = {}) {
  return resource(`pulumi:providers:${pulumiPackage}`, name, props, more);
}

/** Named as the engine names it, after `props.version`. */
export function defaultProvider(pulumiPackage: string, props: Record<string, unknown> = {}): MockResource {
  const suffix = typeof props.version === "string" ? `_${props.version.replace(/[.+-]/g, "_")}` : "";
  return provider(pulumiPackage, `default${suffix}`, props);
}

export function urnOf(item: MockResource, { stack = "dev", project = "app" }: MockStack = {}): string {
  const types = ({ parent, type }: MockResource) => (parent ? `${types(parent)}$${type}` : type);
  return `urn:pulumi:${stack}::${project}::${types(item)}::${item.name}`;
}

/** The root, then each resource after those that it needs. */
function inOrder(mock: MockStack): MockResource[] {
  const ordered = new Set([resource("pulumi:pulumi:Stack", `${mock.project ?? "app"}-${mock.stack ?? "dev"}`)]);
  const seen = new Set<MockResource>();
  const visit = (item: MockResource | undefined) => {
    if (!item || seen.has(item)) return;
    seen.add(item);
    [item.parent, item.provider, ...Object.values(item.dependencies ?? {}).flat()].forEach(visit);
    ordered.add(item);
  };
  mock.resources?.forEach(visit);
  return [...ordered];
}

function onWire(item: MockResource, mock: MockStack, props = item.props ?? {}): WireResource {
  const dependencies = Object.entries(item.dependencies ?? {});
  return {
    urn: urnOf(item, mock),
    type: item.type,
    name: item.name,
    props: JSON.parse(JSON.stringify(props)),
    provider: item.provider && onWire(item.provider, mock),
    parent: item.parent && urnOf(item.parent, mock),
    aliases: item.aliasOf && [urnOf(item.aliasOf, mock)],
    propertyDependencies: Object.fromEntries(
      dependencies.map(([key, all]) => [key, all.map((one) => urnOf(one, mock))]),
    ),
  };
}

/** What `pulumi stack export` would print for `deployed`. */
export function exportOf(mock: MockStack, showsSecrets = false): string {
  const resources = inOrder({ ...mock, resources: mock.deployed });
  const idOf = (item: MockResource) => item.stored?.id ?? `id-${resources.indexOf(item)}`;
  const entries = resources.map((item) => ({
    urn: urnOf(item, mock),
    type: item.type,
    id: idOf(item),
    custom: Boolean(item.provider) || item.type.startsWith("pulumi:providers:"),
    parent: item.parent && urnOf(item.parent, mock),
    provider: item.provider && `${urnOf(item.provider, mock)}::${idOf(item.provider)}`,
    inputs: item.props,
    outputs: { ...item.props, ...item.outputs },
    ...item.stored,
  }));
  const content = (value) => (showsSecrets ? { plaintext: JSON.stringify(value) } : { ciphertext: "v1:x" });
  const encrypt = (_key, value) =>
    value?.[specialSigKey] ? { [specialSigKey]: specialSecretSig, ...content(value.value) } : value;
  return JSON.stringify({ version: 3, deployment: { resources: entries } }, encrypt);
}

/** The real parser and reducer, with no process before them. */
export function deployedStack(mock: MockStack, showsSecrets = false) {
  const reducer = new Reducer();
  const parser = new ExportParser((stored) => reducer.add(stored), showsSecrets);
  parser.write(Buffer.from(exportOf(mock, showsSecrets)));
  parser.end();
  return reducer.finish();
}

function writeProject({ files, project = "app", projectDir = "." }: MockStack): string {
  if (files === null) return writeTree({});
  const projectFile = {
    [join(projectDir, "Pulumi.yaml")]: `name: ${project}\nruntime: ${files ? "nodejs" : "yaml"}\n`,
  };
  return join(writeTree({ ...projectFile, ...files }), projectDir);
}

function stackEnvironment({ audit, stack = "dev", project = "app", config, update }: MockStack) {
  if (audit) return {};
  const values = Object.entries(config ?? {}).map(([key, value]) => [
    key,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return {
    PULUMI_NODEJS_STACK: stack,
    PULUMI_NODEJS_PROJECT: project,
    PULUMI_NODEJS_DRY_RUN: String(!update),
    PULUMI_BACKEND_URL: "file://stand-in",
    PULUMI_CONFIG: config && JSON.stringify(Object.fromEntries(values)),
  };
}

export function hostOf(mock: MockStack, dir: string, printed: string[]): Host {
  return {
    env: { ...stackEnvironment(mock), ...mock.env },
    platform: "linux",
    packDir: writeTree({}),
    ancestors: async () => [{ command: "pulumi", cwd: dir, args: ["up", `--refresh=${mock.refresh ?? false}`] }],
    readState: async (_pulumi, _stack, options) => deployedStack(mock, options?.showSecrets),
    lookUp: async () => new CouldNotTell("there is no cluster"),
    askPlugin: async () => new CouldNotTell("there is no plugin"),
    cliVersion: async () => "v3.260.0",
    onConfigure: () => undefined,
    now: () => new Date(),
    print: (message) => printed.push(message),
    ...mock.host,
  };
}

async function run(mock: MockStack) {
  const dir = writeProject(mock);
  const printed: string[] = [];
  let gate: Parameters<Host["onConfigure"]>[0] | undefined;
  const host = { ...hostOf(mock, dir, printed), onConfigure: (listener) => void (gate = listener) };
  const engine = await startEngine(
    adaptPolicies(mock.policies ?? allPolicies, mock.packConfig ?? {}, host),
    mock.policyConfig,
  );
  const refusal = mock.refresh ? await gate?.(engine.settingsOf) : undefined;
  const resources = refusal === undefined ? inOrder(mock) : [];
  const responses = [];
  for (const item of resources) responses.push(await engine.analyze(onWire(item, mock)));
  responses.push(await engine.analyzeStack(resources.map((item) => onWire(item, mock, item.outputs ?? item.props))));
  await new Promise(setImmediate);
  const violations: Violation[] = responses
    .flatMap((response) => response.violations)
    .map((violation) => ({ ...violation, name: violation.urn.split("::").slice(3).join("::") }));
  return {
    dir,
    /** Why the pack refused to start. */
    refusal,
    violations,
    /** One policy's violations. */
    of: (policy: string) => violations.filter((violation) => violation.policy === policy),
    notApplicable: responses.flatMap((response) => response.notApplicable),
    stderr: printed.join("\n"),
  };
}

let previous: Promise<unknown> = Promise.resolve();

/** Previews a stack, or audits it. Runs wait for each other, since the SDK keeps one policy config in a process. */
export function runStack(mock: MockStack = {}): ReturnType<typeof run> {
  const result = previous.then(() => run(mock));
  previous = result.catch(() => undefined);
  return result;
}
