// Plays the engine's part against the policy SDK's real request handlers, with no socket between them.
import * as grpc from "@grpc/grpc-js";
import * as server from "@pulumi/policy/server";
import { AnalyzerService } from "@pulumi/pulumi/proto/analyzer_grpc_pb";
import * as proto from "@pulumi/pulumi/proto/analyzer_pb";
import { Struct } from "google-protobuf/google/protobuf/struct_pb";

const LEVELS = ["advisory", "mandatory", "disabled", "remediate"];

/** A resource as the engine sends it. */
export interface WireResource {
  urn: string;
  type: string;
  name: string;
  props: object;
  provider?: WireResource;
  aliases?: string[];
  parent?: string;
  propertyDependencies?: Record<string, string[]>;
}

/** The SDK exports every handler but `configure`, which it hands only to a gRPC server, and only once in a process. */
const configure = (globalThis[Symbol.for("the SDK's configure")] ??= (() => {
  const addService = jest.spyOn(grpc.Server.prototype, "addService").mockImplementation(() => undefined);
  const bind = jest.spyOn(grpc.Server.prototype, "bindAsync").mockImplementation(() => undefined);
  server.serve("mock", "1.0.0", "advisory", { policies: [] });
  const handler = addService.mock.calls[0][1].configure;
  addService.mockRestore();
  bind.mockRestore();
  return handler;
})());

function call(handler, request): Promise<proto.AnalyzeResponse> {
  return new Promise((resolve, reject) => {
    handler({ request }, (error, response) => (error ? reject(error) : resolve(response))).catch(reject);
  });
}

function describeResource(message, { urn, type, name, props }: WireResource) {
  return message.setUrn(urn).setType(type).setName(name).setProperties(Struct.fromJavaScript(props));
}

function encode(message, resource: WireResource) {
  describeResource(message, resource).setOptions(
    new proto.AnalyzerResourceOptions().setAliasesList(resource.aliases ?? []),
  );
  if (resource.provider) message.setProvider(describeResource(new proto.AnalyzerProviderResource(), resource.provider));
  return message;
}

function decode(response: proto.AnalyzeResponse, urn: string) {
  // The round trip shows that the response can be sent.
  const { diagnosticsList, notApplicableList } = proto.AnalyzeResponse.deserializeBinary(
    response.serializeBinary(),
  ).toObject();
  return {
    violations: diagnosticsList.map((diagnostic) => ({
      policy: diagnostic.policyname,
      level: LEVELS[diagnostic.enforcementlevel],
      urn: diagnostic.urn || urn,
      message: diagnostic.message.replace(`${diagnostic.description}\n`, ""),
    })),
    notApplicable: notApplicableList.map(({ policyName, reason }) => ({ policy: policyName, reason, urn })),
  };
}

/** Merges a policy config over the policies' defaults as the engine does, but leaves all validation to the pack. */
function configureRequest(policies, policyConfig: Record<string, unknown>) {
  const entryOf = (key: string) => {
    const entry = policyConfig[key];
    return typeof entry === "string" ? { enforcementLevel: entry } : { ...(entry as object) };
  };
  const request = new proto.ConfigureAnalyzerRequest();
  for (const policy of policies) {
    const { enforcementLevel, ...options } = entryOf(policy.name);
    const schemas = Object.entries<{ default?: unknown }>(policy.configSchema?.properties ?? {});
    const defaults = schemas
      .filter(([, schema]) => "default" in schema)
      .map(([name, schema]) => [name, schema.default]);
    const level = enforcementLevel ?? entryOf("all").enforcementLevel ?? policy.enforcementLevel ?? "advisory";
    const properties = Struct.fromJavaScript(
      JSON.parse(JSON.stringify({ ...Object.fromEntries(defaults), ...options })),
    );
    const config = new proto.PolicyConfig().setEnforcementlevel(LEVELS.indexOf(level)).setProperties(properties);
    request.getPolicyconfigMap().set(policy.name, config);
  }
  return request;
}

/** Configures a pack. The SDK keeps one config in a process, so finish with one engine before starting the next. */
export async function startEngine(policies, policyConfig: Record<string, unknown> = {}) {
  const request = configureRequest(policies, policyConfig);
  await call(configure, request);
  const analyze = server.makeAnalyzeRpcFun("safe-providers", "1.0.0", "advisory", policies);
  const analyzeStack = server.makeAnalyzeStackRpcFun("safe-providers", "1.0.0", "advisory", policies);
  return {
    settingsOf(policy: string) {
      const config = request.getPolicyconfigMap().get(policy);
      return { level: LEVELS[config.getEnforcementlevel()], options: config.getProperties().toJavaScript() };
    },
    async analyze(resource: WireResource) {
      const bytes = Buffer.from(encode(new proto.AnalyzeRequest(), resource).serializeBinary());
      return decode(await call(analyze, AnalyzerService.analyze.requestDeserialize(bytes)), resource.urn);
    },
    async analyzeStack(resources: WireResource[]) {
      const encoded = resources.map((resource) => {
        const message = encode(new proto.AnalyzerResource(), resource).setParent(resource.parent ?? "");
        for (const [input, urns] of Object.entries(resource.propertyDependencies ?? {})) {
          message.getPropertydependenciesMap().set(input, new proto.AnalyzerPropertyDependencies().setUrnsList(urns));
        }
        return message;
      });
      const response = await call(analyzeStack, new proto.AnalyzeStackRequest().setResourcesList(encoded));
      return decode(response, resources[0]?.urn ?? "");
    },
  };
}
