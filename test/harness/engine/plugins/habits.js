// What the stand-in provider copies of the real ones: where each puts a resource, and which changes replace it.
// A provider is its package's `name`, its `config`, and the `env` that the engine started it with.
const { withNamespace } = require("./kubernetes");

const FROM_ENVIRONMENT = {
  aws: { region: ["AWS_REGION", "AWS_DEFAULT_REGION"] },
  gcp: { region: ["GOOGLE_REGION"], project: ["GOOGLE_PROJECT"] },
};

/** aws and gcp copy a missing region or project from the environment into their inputs. */
function checkedConfig({ name, env }, inputs) {
  const filled = Object.entries(FROM_ENVIRONMENT[name] ?? {})
    .map(([key, variables]) => [key, inputs[key] ?? variables.map((variable) => env[variable]).find(Boolean)])
    .filter(([, value]) => value !== undefined);
  return { ...inputs, ...Object.fromEntries(filled) };
}

const isAws7 = (name, config) => name === "aws" && parseInt(config.version) >= 7;

/** The inputs whose change, or loss, replaces the provider and so all its resources. Others are updated in place. */
function replacingKeys(name, config) {
  return name === "aws" && !isAws7(name, config) ? ["region"] : [];
}

/** STAND_IN_PROFILE_REGION stands for the region of a profile, which no input shows. */
const regionOf = ({ config, env }) => config.region ?? env.STAND_IN_PROFILE_REGION ?? "eu-west-1";

/** A role is in its own account, and a profile in the account that its name holds. */
function accountOf({ config, env }) {
  const { assumeRole, assumeRoles, profile = env.AWS_PROFILE } = config;
  return /\d{12}/.exec(JSON.stringify([assumeRoles, assumeRole, profile]))?.[0] ?? "111111111111";
}

/** aws 7 copies the provider's region into each regional resource. */
function checkedInputs(provider, type, inputs) {
  const { name, config } = provider;
  if (name === "kubernetes") return withNamespace(provider, type, inputs);
  return isAws7(name, config) && !type.startsWith("aws:iam") ? { region: regionOf(provider), ...inputs } : inputs;
}

/** The ID and the outputs that a cloud would add. */
function created(provider, type, resource, inputs) {
  const { name, config, env } = provider;
  const id = `${resource}-id`;
  const service = /:(\w+)/.exec(type)[1];
  const region = inputs.region ?? regionOf(provider);
  switch (name) {
    case "aws":
    case "aws-native":
      if (service === "iam") return { id, arn: `arn:aws:iam::${accountOf(provider)}:role/${resource}` };
      if (service === "s3") return { id, arn: `arn:aws:s3:::${resource}`, region };
      return { id, arn: `arn:aws:${service}:${region}:${accountOf(provider)}:${resource}`, region };
    case "gcp":
      return { id, project: config.project ?? "shell-project" };
    case "azure-native":
      return { id: `/subscriptions/${config.subscriptionId ?? env.ARM_SUBSCRIPTION_ID}/things/${resource}` };
    default:
      return { id, arn: `arn:stand-in:${resource}`, region: "eu-west-1" };
  }
}

module.exports = { checkedConfig, checkedInputs, created, replacingKeys };
