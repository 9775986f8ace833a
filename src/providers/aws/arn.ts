import type { Properties } from "../../model/resource";
import { textOf } from "../target";

/** Services whose ARNs name a fixed region, or another account than the one that made the resource. */
const GLOBAL_SERVICES =
  /^(?:bcm-.*|billing.*|budgets|ce|chatbot|cloudfront|cur|ecr-public|globalaccelerator|networkmanager|notifications.*|organizations|ram|route53.*|shield|sso|waf)$/;

/** The region and the account in a resource's own ARN. Either may be empty. */
export function arnOf(outputs: Properties): { region: string; account: string } | undefined {
  const [scheme, , service = "", region = "", account = "", resource] = textOf(outputs.arn)?.split(":") ?? [];
  if (scheme !== "arn" || resource === undefined || GLOBAL_SERVICES.test(service)) return undefined;
  return { region: resource.startsWith("global/") ? "" : region, account };
}
