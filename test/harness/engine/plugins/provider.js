// A stand-in for a provider plugin, whose package is the first argument. It reaches no cloud, and copies the two habits
// of later pulumi-aws 6 releases behind the lost-region incident: it takes a missing region from the environment, and
// it asks to be replaced when a region that it had changes or goes.
const { PluginInfo } = require("@pulumi/pulumi/proto/plugin_pb");
const { ResourceProviderService } = require("@pulumi/pulumi/proto/provider_grpc_pb");
const proto = require("@pulumi/pulumi/proto/provider_pb");
const { sdkOf, serve } = require("./serve");

const sdkRequire = sdkOf(__dirname);
const { Empty } = sdkRequire("google-protobuf/google/protobuf/empty_pb");
const { Struct } = sdkRequire("google-protobuf/google/protobuf/struct_pb");

const UNKNOWN_STRING = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const FROM_ENVIRONMENT = {
  aws: { region: ["AWS_REGION", "AWS_DEFAULT_REGION"] },
  gcp: { region: ["GOOGLE_REGION"], project: ["GOOGLE_PROJECT"] },
};

const plain = (struct) => struct?.toJavaScript() ?? {};
const reply = (answer) => (call, callback) => callback(null, answer(call.request));

function checkConfig(request) {
  const inputs = plain(request.getNews());
  for (const [key, variables] of Object.entries(FROM_ENVIRONMENT[process.argv[2]] ?? {})) {
    const value = inputs[key] ?? variables.map((name) => process.env[name]).find(Boolean);
    if (value !== undefined) inputs[key] = value;
  }
  return new proto.CheckResponse().setInputs(Struct.fromJavaScript(inputs));
}

function diffConfig(request) {
  const [before, after] = [request.getOlds(), request.getNews()].map((struct) => plain(struct).region);
  const response = new proto.DiffResponse();
  if (before === undefined || before === after || after === UNKNOWN_STRING) return response;
  return response.setChanges(proto.DiffResponse.DiffChanges.DIFF_SOME).setReplacesList(["region"]);
}

/** A resource's inputs, and the outputs that a cloud would add. In a preview the engine leaves those unknown. */
function outputsOf(urn, inputs) {
  const name = urn.split("::").at(-1);
  const computed = { name, arn: `arn:stand-in:${name}`, region: "eu-west-1", kubeconfig: "stand-in-kubeconfig" };
  return Struct.fromJavaScript({ ...computed, ...plain(inputs) });
}

/** An import finds a resource with no inputs, and a refresh finds nothing changed. */
function read(request) {
  const inputs = request.getInputs() ?? new Struct();
  return new proto.ReadResponse()
    .setId(request.getId())
    .setInputs(inputs)
    .setProperties(outputsOf(request.getUrn(), request.getProperties()));
}

serve(sdkRequire, ResourceProviderService, {
  // It stands in for every release, and the engine warns about a plugin older than the one asked for.
  getPluginInfo: reply(() => new PluginInfo().setVersion("999.0.0")),
  checkConfig: reply(checkConfig),
  diffConfig: reply(diffConfig),
  configure: reply(() => new proto.ConfigureResponse().setAcceptsecrets(true)),
  invoke: reply((request) => new proto.InvokeResponse().setReturn(request.getArgs())),
  check: reply((request) => new proto.CheckResponse().setInputs(request.getNews())),
  diff: reply(() => new proto.DiffResponse()),
  create: reply((request) =>
    new proto.CreateResponse()
      .setId(`${request.getUrn().split("::").at(-1)}-id`)
      .setProperties(outputsOf(request.getUrn(), request.getProperties())),
  ),
  read: reply(read),
  update: reply((request) => new proto.UpdateResponse().setProperties(outputsOf(request.getUrn(), request.getNews()))),
  delete: reply(() => new Empty()),
  cancel: reply(() => new Empty()),
});
