import { promisify } from "node:util";
import { EngineService } from "@pulumi/pulumi/proto/engine_grpc_pb";
import { ResourceProviderClient } from "@pulumi/pulumi/proto/provider_grpc_pb";
import { DiffRequest, type DiffResponse, ParameterizeRequest, PropertyDiff } from "@pulumi/pulumi/proto/provider_pb";
import { LIMITS } from "../../files/limits";
import { ASK_TIMEOUT_VARIABLE, secondsFrom } from "../../files/processes";
import { CouldNotTell, type Told } from "../../model/could-not-tell";
import type { Properties } from "../../model/resource";
import { compareText } from "../../model/text";
import { nameInUrn, providerType } from "../../model/urn";
import type { PluginQuestion } from "../../runner/inquiry";
import { type Grpc, pulumiSdkModule } from "../sdk";
import { findPlugin, type PluginSources } from "./find";
import { startPlugin } from "./process";

type Struct = Parameters<DiffRequest["setOlds"]>[0];

const grpc = pulumiSdkModule<Grpc>("@grpc/grpc-js");
const { Empty } = pulumiSdkModule<{ Empty: new () => object }>("google-protobuf/google/protobuf/empty_pb");
const structs = pulumiSdkModule<{ Struct: { fromJavaScript(value: Properties): Struct } }>(
  "google-protobuf/google/protobuf/struct_pb",
);

const REPLACING = [PropertyDiff.Kind.ADD_REPLACE, PropertyDiff.Kind.DELETE_REPLACE, PropertyDiff.Kind.UPDATE_REPLACE];

/** The engine takes this error of the Kubernetes plugin, about a kubeconfig file that is gone, for "no replacement". */
const KUBECONFIG_IS_GONE = "cannot unmarshal string into Go value of type struct";

/** Starts a provider's plugin, calls its DiffConfig as the engine would, and ends it. It is never configured. */
export async function askPlugin(question: PluginQuestion, sources: PluginSources): Promise<Told<readonly string[]>> {
  const { parameterization: base, shell } = question;
  const command = findPlugin(base?.plugin ?? question.package, base ? base.version : question.version, sources);
  if (command instanceof CouldNotTell) return command;

  const seconds = secondsFrom(shell.env, ASK_TIMEOUT_VARIABLE, LIMITS.pluginSeconds);
  const cleanUps: (() => void)[] = [];
  const timeOut = new Promise<CouldNotTell>((resolve) => {
    const late = new CouldNotTell(`it took more than ${seconds} s, the limit that ${ASK_TIMEOUT_VARIABLE} sets`);
    const timer = setTimeout(() => resolve(late), seconds * 1000);
    cleanUps.push(() => clearTimeout(timer));
  });
  try {
    const engine = new grpc.Server();
    cleanUps.push(() => engine.forceShutdown());
    engine.addService(EngineService, {
      log: (_call: unknown, answer: (error: null, empty: object) => void) => answer(null, new Empty()),
    });
    const enginePort = await promisify(engine.bindAsync.bind(engine))(
      "127.0.0.1:0",
      grpc.ServerCredentials.createInsecure(),
    );

    const plugin = startPlugin(command, `127.0.0.1:${enginePort}`, shell);
    cleanUps.push(() => plugin.stop());
    const port = await Promise.race([plugin.port, timeOut]);
    if (port instanceof CouldNotTell) return port;
    const client = new ResourceProviderClient(`127.0.0.1:${port}`, grpc.credentials.createInsecure(), {
      "grpc.enable_http_proxy": 0,
    });
    cleanUps.push(() => client.close());
    return await Promise.race([diffConfig(client, question), timeOut]);
  } catch (error) {
    return error instanceof CouldNotTell ? error : failureOf(error);
  } finally {
    for (const cleanUp of cleanUps.reverse()) cleanUp();
  }
}

async function diffConfig(client: ResourceProviderClient, question: PluginQuestion): Promise<readonly string[]> {
  const { urn, package: name, version = "", parameterization } = question;
  if (parameterization) {
    const value = new ParameterizeRequest.ParametersValue()
      .setName(name)
      .setVersion(version)
      .setValue(parameterization.value);
    await call((answer) => client.parameterize(new ParameterizeRequest().setValue(value), answer));
  }
  const [olds, news] = [question.olds, question.news].map((props) => structs.Struct.fromJavaScript(props));
  const request = new DiffRequest().setUrn(urn).setName(nameInUrn(urn)).setType(providerType(name));
  request.setOlds(olds).setOldInputs(olds).setNews(news);
  try {
    return replacingInputsIn(await call<DiffResponse>((answer) => client.diffConfig(request, answer)));
  } catch (error) {
    const { code, details = "" } = error as { code?: unknown; details?: string };
    if (code === grpc.status.UNIMPLEMENTED || (name === "kubernetes" && details.includes(KUBECONFIG_IS_GONE)))
      return [];
    throw error;
  }
}

function call<Response>(send: (answer: (error: Error | null, response: Response) => void) => void): Promise<Response> {
  return new Promise((resolve, reject) => send((error, response) => (error ? reject(error) : resolve(response))));
}

/** Reads both `replaces` and `detailedDiff`. Only `a` is kept of a path such as `a.b[0]`: the rest may hold a value. */
function replacingInputsIn(response: DiffResponse): string[] {
  const { replacesList, detaileddiffMap } = response.toObject();
  const detailed = detaileddiffMap.filter(([, { kind }]) => REPLACING.includes(kind)).map(([path]) => path);
  const inputs = [...replacesList, ...detailed].map((path) => /[^.["\]]+/.exec(path)?.[0] ?? path);
  return [...new Set(inputs)].sort(compareText);
}

/** The error's message is left out, since a plugin may quote the secrets that it was given. */
function failureOf(error: unknown): CouldNotTell {
  const { code } = Object(error) as { code?: unknown };
  return new CouldNotTell(
    `the call failed (${(typeof code === "number" ? grpc.status[code] : undefined) ?? "no gRPC status"})`,
  );
}
