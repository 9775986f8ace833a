// A stand-in for a provider plugin. It reaches no cloud, and no server beyond loopback.
const { PluginInfo } = require("@pulumi/pulumi/proto/plugin_pb");
const proto = require("@pulumi/pulumi/proto/provider_pb");
const { checkedConfig, checkedInputs, created, replacingKeys } = require("./habits");
const kubernetes = require("./kubernetes");
const { sdkOf } = require("./serve");

const sdkRequire = sdkOf(__dirname);
const { Empty } = sdkRequire("google-protobuf/google/protobuf/empty_pb");
const { Struct } = sdkRequire("google-protobuf/google/protobuf/struct_pb");

const UNKNOWN_STRING = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

const plain = (struct) => struct?.toJavaScript() ?? {};

const typeOf = (request) => request.getUrn().split("::")[2].split("$").at(-1);
const checked = (inputs) => new proto.CheckResponse().setInputs(Struct.fromJavaScript(inputs));

/** A secret comes wrapped. */
const unwrapped = (inputs) =>
  Object.fromEntries(Object.entries(inputs).map(([key, item]) => [key, item?.value ?? item]));

function configure(request, provider) {
  provider.config = unwrapped(plain(request.getArgs()));
  return new proto.ConfigureResponse().setAcceptsecrets(true);
}

/** Those of `keys` that had a value, and now have another or none. */
function changed(olds, news, keys) {
  const differs = (key) => JSON.stringify(olds[key]) !== JSON.stringify(news[key]);
  return keys.filter((key) => olds[key] !== undefined && news[key] !== UNKNOWN_STRING && differs(key));
}

function replacing(keys) {
  const response = new proto.DiffResponse();
  return keys.length === 0
    ? response
    : response.setChanges(proto.DiffResponse.DiffChanges.DIFF_SOME).setReplacesList(keys);
}

const sides = (request) => [request.getOlds(), request.getNews()].map((struct) => unwrapped(plain(struct)));

function diffConfig(request, { name, env }) {
  const [olds, news] = sides(request);
  if (name === "kubernetes") return replacing(kubernetes.replacedFor(olds, news, env));
  return replacing(changed(olds, news, replacingKeys(name, news)));
}

function diffResource(request) {
  const [olds, news] = sides(request);
  const placeKeys = ["region", "project"].filter((key) => key in news);
  const inMetadata = changed(olds.metadata ?? {}, news.metadata ?? {}, ["namespace"]).map((key) => `metadata.${key}`);
  // The engine asks with an unknown value, to learn what a delete-before-replace takes with it.
  const unknown = news.project === UNKNOWN_STRING ? ["project"] : [];
  return replacing([...changed(olds, news, placeKeys), ...inMetadata, ...unknown]);
}

/** A resource's inputs, and the outputs that a cloud would add. In a preview the engine leaves those unknown. */
function stateOf(provider, request, inputs) {
  const name = request.getUrn().split("::").at(-1);
  const { id, ...computed } = created(provider, typeOf(request), name, plain(inputs));
  return {
    id,
    outputs: Struct.fromJavaScript({ name, kubeconfig: "stand-in-kubeconfig", ...computed, ...plain(inputs) }),
  };
}

const idOf = ({ metadata }) => `${metadata.namespace}/${metadata.name}`;

async function create(request, provider) {
  if (kubernetes.isLive(provider, typeOf(request))) {
    const inputs = plain(request.getProperties());
    const object = await kubernetes.request(provider, "POST", inputs, inputs);
    return new proto.CreateResponse().setId(idOf(object)).setProperties(Struct.fromJavaScript(object));
  }
  const { id, outputs } = stateOf(provider, request, request.getProperties());
  return new proto.CreateResponse().setId(id).setProperties(outputs);
}

/** An import finds a resource with no inputs, and a refresh finds nothing changed. */
async function read(request, provider) {
  if (kubernetes.isLive(provider, typeOf(request))) {
    const object = await kubernetes.request(provider, "GET", plain(request.getProperties()));
    // No ID means that it is gone.
    if (!object) return new proto.ReadResponse();
    const response = new proto.ReadResponse().setId(idOf(object)).setInputs(request.getInputs());
    return response.setProperties(Struct.fromJavaScript(object));
  }
  const inputs = request.getInputs() ?? Struct.fromJavaScript(checkedInputs(provider, typeOf(request), {}));
  const { outputs } = stateOf(provider, request, request.getProperties());
  return new proto.ReadResponse().setId(request.getId()).setInputs(inputs).setProperties(outputs);
}

async function remove(request, provider) {
  if (kubernetes.isLive(provider, typeOf(request))) {
    await kubernetes.request(provider, "DELETE", plain(request.getProperties()));
  }
  return new Empty();
}

/** The gRPC methods of one provider of a package. */
function providerMethods(name, env) {
  const provider = { name, env, config: {} };
  const reply = (answer) => async (call, callback) => {
    try {
      callback(null, await answer(call.request, provider));
    } catch (error) {
      callback(error);
    }
  };
  return {
    // It stands in for every release, and the engine warns about a plugin older than the one asked for.
    getPluginInfo: reply(() => new PluginInfo().setVersion("999.0.0")),
    checkConfig: reply((request) => checked(checkedConfig(provider, plain(request.getNews())))),
    diffConfig: reply(diffConfig),
    configure: reply(configure),
    invoke: reply((request) => new proto.InvokeResponse().setReturn(request.getArgs())),
    check: reply((request) => checked(checkedInputs(provider, typeOf(request), plain(request.getNews())))),
    diff: reply(diffResource),
    create: reply(create),
    read: reply(read),
    update: reply((request) =>
      new proto.UpdateResponse().setProperties(stateOf(provider, request, request.getNews()).outputs),
    ),
    delete: reply(remove),
    cancel: reply(() => new Empty()),
  };
}

module.exports = { providerMethods };
