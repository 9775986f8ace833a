import { type StoredProperties, textOf } from "../target";

/** Services whose ARNs name a fixed region, or another account than the one that made the resource. */
const GLOBAL_SERVICES =
  /^(?:bcm-.*|billing.*|budgets|ce|chatbot|cloudfront|cur|ecr-public|globalaccelerator|networkmanager|notifications.*|organizations|ram|route53.*|shield|sso|waf)$/;

/** Outputs that hold the ID of the account that a resource is in. */
const ACCOUNT_OUTPUTS = ["ownerId", "registryId"];

interface Arn {
  readonly region: string;
  readonly account: string;
}

/** The region and the account in each ARN of the resource itself. Either may be empty. */
export function arnsOf({ type, id, inputs, outputs }: StoredProperties): Arn[] {
  // aws-native names the output after the type, as in `topicArn`.
  const named = `${type.slice(type.lastIndexOf(":") + 1)}Arn`.replace(/^./, (letter) => letter.toLowerCase());
  return [outputs.arn, outputs[named], outputs.executionArn, id].flatMap((value) => {
    const arn = textOf(value);
    if (!arn?.startsWith("arn:")) return [];
    // A subscription's ARN starts with its topic's, which may be another account's.
    const isAnothers = (input: unknown): boolean =>
      typeof input === "string" && input.startsWith("arn:") && arn.startsWith(input);
    const [, , service = "", region = "", account = "", resource] = arn.split(":");
    if (resource === undefined || GLOBAL_SERVICES.test(service) || Object.values(inputs).some(isAnothers)) return [];
    return { region: resource.startsWith("global/") ? "" : region, account };
  });
}

export function accountIn(stored: StoredProperties): string | undefined {
  const { inputs, outputs } = stored;
  const inArns = arnsOf(stored).map(({ account }) => account);
  // A resource whose ARN shows nothing may be another account's, such as a shared one.
  const mayBeAnothers = inArns.length === 0 && textOf(outputs.arn) !== undefined;
  const others = mayBeAnothers ? [] : ACCOUNT_OUTPUTS.filter((key) => !inputs[key]).map((key) => textOf(outputs[key]));
  // Emulators make up an account of zeros, and AWS's own policies have the account `aws`.
  return [...inArns, ...others].find((account) => /^(?!0+$)\d+$/.test(account ?? ""));
}
