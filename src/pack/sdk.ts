// All that we use of Pulumi's SDKs beyond their typings. The version of @pulumi/policy is pinned,
// and test/pack/sdk.test.ts fails when
// any of this changes.
import { createRequire } from "node:module";
import type { ReportViolation } from "@pulumi/policy";
import * as proxyModule from "@pulumi/policy/proxy";
import { SECRET_SIGNATURE, SIGNATURE_KEY } from "../knowledge/signatures";
import { once } from "../model/collections";
import type { Level } from "../model/finding";
import type { Options } from "../model/policy";
import { type Properties, UNKNOWN } from "../model/resource";

const proxy = proxyModule as Readonly<Record<string, string>>;
const UNKNOWN_MARKS: ReadonlySet<unknown> = new Set(
  ["Boolean", "Number", "String", "Array", "Asset", "Archive", "Object"].map((kind) => proxy[`unknown${kind}Value`]),
);

/** The SDK's proxy throws on an unknown value. This reads the object behind it, and puts `UNKNOWN` there instead. */
export function plainProperties(props: Properties): Properties {
  return plain(props[String(proxy.getSpecialProxyTarget)] ?? props) as Properties;
}

function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return UNKNOWN_MARKS.has(value) ? UNKNOWN : value;
  if (Array.isArray(value)) return value.map(plain);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}

/**
 * Sets or clears the marker that `validateStackResourcesOfType` sets. With it, the SDK skips a stack that lacks the
 * type.
 */
export function onlyFor<Validation extends object>(type: string | undefined, validate: Validation): Validation {
  return Object.assign(validate, { __pulumiType: type });
}

/**
 * Makes a policy's validation a getter. The SDK reads it for each request, and skips the policy at no cost while it is
 * `undefined`.
 */
export function offerWhile(
  policy: object,
  name: "validateResource" | "validateStack",
  validation: () => object | undefined,
): void {
  // A team's own pack may assign a wrapped validation, which then replaces the getter for good.
  const set = (value: unknown): void => void Object.defineProperty(policy, name, { value, writable: true });
  Object.defineProperty(policy, name, { get: validation, set, enumerable: true, configurable: true });
}

/** Reports without blocking, whatever the policy's level. An SDK without this form prints `toString()`. */
export function reportAdvisory(report: ReportViolation, message: string, urn?: string): void {
  const violation = { message, enforcementLevel: "advisory", toString: () => message };
  (report as unknown as (form: typeof violation, urn?: string) => void)(violation, urn);
}

/** A policy's level and options, as the engine has merged them. */
export interface EngineSettings {
  readonly level: Level;
  readonly options: Options;
}

interface ConfigureRequest {
  getPolicyconfigMap(): {
    get(
      policy: string,
    ): { getEnforcementlevel(): number; getProperties(): { toJavaScript(): Options } | undefined } | undefined;
  };
}

type Handler = (
  call: { request: ConfigureRequest },
  answer: (error: { code: number; details: string }) => void,
) => void;

/** By their values in analyzer.proto. The last is REMEDIATE, which blocks when a policy has no remediation. */
const LEVELS: readonly Level[] = ["advisory", "mandatory", "disabled", "mandatory"];

/**
 * Calls back when the engine sends the policies' settings, which it does before it refreshes or starts the program. The
 * engine waits for the listener, and ends the run with the text that it gives, if any. The SDK tells a policy nothing
 * until the first resource, so this wraps the handler as the SDK adds it to its server. Call it before the pack starts.
 */
export function onConfigure(
  listener: (settingsOf: (policy: string) => EngineSettings) => Promise<string | undefined>,
): void {
  const grpc = policySdkModule<Grpc>("@grpc/grpc-js");
  const server = grpc.Server.prototype;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with the server, below
  const { addService } = server;
  server.addService = function (this: typeof server, service, handlers) {
    const configure = handlers.configure as Handler | undefined;
    if (!configure || !handlers.analyze) return addService.call(this, service, handlers);
    server.addService = addService;
    const gate: Handler = (call, answer) => {
      void listener((policy) => settingsIn(call.request, policy)).then((details) =>
        details === undefined ? configure(call, answer) : answer({ code: grpc.status.FAILED_PRECONDITION, details }),
      );
    };
    addService.call(this, service, { ...handlers, configure: gate });
  };
}

function settingsIn(request: ConfigureRequest, policy: string): EngineSettings {
  const config = request.getPolicyconfigMap().get(policy);
  const level = (config && LEVELS[config.getEnforcementlevel()]) ?? "disabled";
  return { level, options: config?.getProperties()?.toJavaScript() ?? {} };
}

export type Grpc = typeof import("@grpc/grpc-js");

/** A program may bring other copies of Pulumi's packages and of gRPC than those that the policy SDK serves from. */
function policySdkModule<Module>(name: string): Module {
  return createRequire(require.resolve("@pulumi/policy"))(name) as Module;
}

/** A dependency of @pulumi/pulumi. Its generated clients accept only their own copies of gRPC and protobuf. */
export function pulumiSdkModule<Module>(name: "@grpc/grpc-js" | `google-protobuf/${string}`): Module {
  return createRequire(require.resolve("@pulumi/pulumi"))(name) as Module;
}

interface WireValue {
  getStructValue(): WireStruct | undefined;
  getListValue(): { getValuesList(): WireValue[] } | undefined;
}

interface WireStruct {
  getFieldsMap(): {
    get(key: string): { getStringValue(): string } | undefined;
    forEach(visit: (value: WireValue, key: string) => void): void;
  };
}

interface WireResource {
  getUrn(): string;
  getProperties(): WireStruct | undefined;
  getProvider?(): WireResource | undefined;
}

/** By URN. */
const secretInputs = new Map<string, readonly string[]>();

/** The SDK unwraps secrets before a policy sees them, so this notes them as each request is decoded. */
export const watchSecrets = once(() => {
  onAnalyzeRequest((request) => {
    for (const resource of [request, request.getProvider?.()]) {
      if (resource) secretInputs.set(resource.getUrn(), secretKeys(resource.getProperties()));
    }
  });
});

export function isSecretInput(urn: string, key: string): boolean {
  return secretInputs.get(urn)?.includes(key) ?? true;
}

function secretKeys(struct: WireStruct | undefined): string[] {
  const keys: string[] = [];
  struct?.getFieldsMap().forEach((value, key) => holdsSecret(value) && keys.push(key));
  return keys;
}

function holdsSecret(value: WireValue): boolean {
  const struct = value.getStructValue();
  if (!struct) return value.getListValue()?.getValuesList().some(holdsSecret) ?? false;
  return (
    struct.getFieldsMap().get(SIGNATURE_KEY)?.getStringValue() === SECRET_SIGNATURE || secretKeys(struct).length > 0
  );
}

interface Service {
  readonly analyze: { requestDeserialize: (bytes: Buffer) => WireResource };
}

function onAnalyzeRequest(listener: (request: WireResource) => void): void {
  const { analyze } = policySdkModule<{ AnalyzerService: Service }>(
    "@pulumi/pulumi/proto/analyzer_grpc_pb",
  ).AnalyzerService;
  const decode = analyze.requestDeserialize;
  analyze.requestDeserialize = (bytes) => {
    const request = decode(bytes);
    listener(request);
    return request;
  };
}
