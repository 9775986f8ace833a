import type { Target } from "../model/place";
import type { Properties } from "../model/resource";
import type { StoredResource } from "./export-format";

/** Services whose ARNs name a fixed region, or another account than the one that made the resource. */
const GLOBAL_SERVICES =
  /^(?:bcm-.*|billing.*|budgets|ce|chatbot|cloudfront|cur|ecr-public|globalaccelerator|networkmanager|notifications.*|organizations|ram|route53.*|shield|sso|waf)$/;

/** Grants, and acceptances of what others own, stand wherever their subject does. */
const STANDS_ELSEWHERE = /iam(?:member|binding|policy|auditconfig)$|accepter$|:(?:authorization|role)[/:]/i;

/** What a resource's ID and outputs show of one of its provider's targets. Most resources show nothing. */
export function evidenceOf(target: Target, { type, id, inputs, outputs }: StoredResource): string | undefined {
  if (STANDS_ELSEWHERE.test(type)) return undefined;
  switch (target.kind) {
    case "region":
      // An input of that name is about something else, such as where a stack set deploys.
      return arnOf(outputs)?.region || (inputs.region === undefined ? text(outputs.region) : undefined);
    case "account":
      // Emulators make up an account of zeros, and AWS's own policies have the account `aws`.
      return /^(?!0+$)\d+$/.exec(arnOf(outputs)?.account ?? "")?.[0];
    case "project":
      // Some resources give the project's number, which no provider is given.
      return text(outputs[target.key])?.replace(/^(?:projects\/)?\d+$/, "") || undefined;
    case "subscription":
      return /^\/subscriptions\/([^/]+)/i.exec(text(id) ?? "")?.[1];
    case "owner":
      return type.endsWith(":Repository") ? text(outputs.fullName)?.split("/")[0] : undefined;
    case "cluster":
      return undefined;
  }
}

function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

function arnOf(outputs: Properties): { region: string; account: string } | undefined {
  const [scheme, , service = "", region = "", account = "", resource] = text(outputs.arn)?.split(":") ?? [];
  if (scheme !== "arn" || resource === undefined || GLOBAL_SERVICES.test(service)) return undefined;
  return { region: resource.startsWith("global/") ? "" : region, account };
}
