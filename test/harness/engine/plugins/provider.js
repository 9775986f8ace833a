// A stand-in for a provider plugin. It reaches no cloud.
const { PluginInfo } = require("@pulumi/pulumi/proto/plugin_pb");
const proto = require("@pulumi/pulumi/proto/provider_pb");
const { checkedConfig, checkedInputs, created, replacingKeys } = require("./habits");
const { sdkOf } = require("./serve");

const sdkRequire = sdkOf(__dirname);
const { Empty } = sdkRequire("google-protobuf/google/protobuf/empty_pb");
const { Struct } = sdkRequire("google-protobuf/google/protobuf/struct_pb");

const UNKNOWN_STRING = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

const plain = (struct) => struct?.toJavaScript() ?? {};

const typeOf = (request) => request.getUrn().split("::")[2].split("$").at(-1);
const checked = (inputs) => new proto.CheckResponse().setInputs(Struct.fromJavaScript(inputs));

function configure(request, provider) {
  // A secret comes wrapped.
  provider.config = Object.fromEntries(
    Object.entries(plain(request.getArgs())).map(([key, item]) => [key, item?.value ?? item]),
  );
  return new proto.ConfigureResponse().setAcceptsecrets(true);
}

/** Asks for a replacement when one of `keys` had a value, and now has another or none. */
function diff(olds, news, keys) {
  const differs = (key) =>
    JSON.stringify(olds[key]?.value ?? olds[key]) !== JSON.stringify(news[key]?.value ?? news[key]);
  const changed = keys.filter((key) => olds[key] !== undefined && news[key] !== UNKNOWN_STRING && differs(key));
  const response = new proto.DiffResponse();
  return changed.length === 0
    ? response
    : response.setChanges(proto.DiffResponse.DiffChanges.DIFF_SOME).setReplacesList(changed);
}

function diffConfig(request, { name }) {
  const news = plain(request.getNews());
  return diff(plain(request.getOlds()), news, replacingKeys(name, news));
}

function diffResource(request) {
  const news = plain(request.getNews());
  return diff(
    plain(request.getOlds()),
    news,
    ["region", "project"].filter((key) => key in news),
  );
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

function create(request, provider) {
  const { id, outputs } = stateOf(provider, request, request.getProperties());
  return new proto.CreateResponse().setId(id).setProperties(outputs);
}

/** An import finds a resource with no inputs, and a refresh finds nothing changed. */
function read(request, provider) {
  const inputs = request.getInputs() ?? Struct.fromJavaScript(checkedInputs(provider, typeOf(request), {}));
  const { outputs } = stateOf(provider, request, request.getProperties());
  return new proto.ReadResponse().setId(request.getId()).setInputs(inputs).setProperties(outputs);
}

/** The gRPC methods of one provider of a package. */
function providerMethods(name, env) {
  const provider = { name, env, config: {} };
  const reply = (answer) => (call, callback) => callback(null, answer(call.request, provider));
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
    delete: reply(() => new Empty()),
    cancel: reply(() => new Empty()),
  };
}

module.exports = { providerMethods };
