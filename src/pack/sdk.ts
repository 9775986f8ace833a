// All that we use of @pulumi/policy beyond its typings. The version is pinned, and test/pack/sdk.test.ts fails when
// any of this changes.
import type { ReportViolation } from "@pulumi/policy";
import * as proxyModule from "@pulumi/policy/proxy";
import { SECRET_SIGNATURE, SIGNATURE_KEY } from "../knowledge/signatures";
import { once } from "../model/collections";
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

/** Sets, or lifts, the mark of `validateStackResourcesOfType`. With it the SDK skips a stack that lacks the type. */
export function onlyFor<Validation extends object>(type: string | undefined, validate: Validation): Validation {
  return Object.assign(validate, { __pulumiType: type });
}

/** The SDK looks a policy's validation up for each request, and passes over a policy that has none, at no cost. */
export function offerWhile(
  policy: object,
  name: "validateResource" | "validateStack",
  validation: () => object | undefined,
): void {
  // A team's own pack may wrap a validation, and then always has one.
  const set = (value: unknown): void => void Object.defineProperty(policy, name, { value, writable: true });
  Object.defineProperty(policy, name, { get: validation, set, enumerable: true, configurable: true });
}

/** Reports without blocking, whatever the policy's level. An SDK without this form prints `toString()`. */
export function reportAdvisory(report: ReportViolation, message: string, urn?: string): void {
  const violation = { message, enforcementLevel: "advisory", toString: () => message };
  (report as unknown as (form: typeof violation, urn?: string) => void)(violation, urn);
}

interface ConfigureRequest {
  getPolicyconfigMap(): { get(policy: string): { getEnforcementlevel(): number } | undefined };
}

/** The value of DISABLED in analyzer.proto. */
const DISABLED = 2;

/**
 * Calls back when the engine sends the policies' levels, which it does before it starts the program. The SDK tells a
 * policy nothing until the first resource, so this listens to the decoding of that request. Call it before the pack starts.
 */
export function onConfigure(listener: (isEnabled: (policy: string) => boolean) => void): void {
  listenTo<ConfigureRequest>("configure", (request) =>
    listener((policy) => (request.getPolicyconfigMap().get(policy)?.getEnforcementlevel() ?? DISABLED) !== DISABLED),
  );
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
  listenTo<WireResource>("analyze", (request) => {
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

type Method = "configure" | "analyze";
type Service<Request> = Record<Method, { requestDeserialize: (bytes: Buffer) => Request }>;

function listenTo<Request>(name: Method, listener: (request: Request) => void): void {
  // A program may bring another copy of @pulumi/pulumi than the one that the policy SDK serves from.
  const file = require.resolve("@pulumi/pulumi/proto/analyzer_grpc_pb", { paths: [require.resolve("@pulumi/policy")] });
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the path is known only now
  const method = (require(file) as { AnalyzerService: Service<Request> }).AnalyzerService[name];
  const decode = method.requestDeserialize;
  method.requestDeserialize = (bytes) => {
    const request = decode(bytes);
    listener(request);
    return request;
  };
}
