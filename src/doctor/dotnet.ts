// Pulumi's .NET SDK reaches the engine over plain HTTP, so it follows `HttpEnvironmentProxy` in dotnet/runtime, whose
// rules are not those of the other gRPC libraries.
import { LOOPBACK } from "./bypass";
import type { Environment } from "./grpc-library";

export const DOTNET_PROXY_VARIABLES = ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"] as const;

/** A host, with or without a scheme, a login and a port. .NET ignores a variable that holds anything else. */
const PROXY_URL = /^(?:(?:https?|socks(?:4a?|5)):\/\/)?(?:.*@)?(?:\[[^\]]+\]|[^\s:@]+)(?::\d[^:@]*)?$/i;

/** The variable with the proxy that .NET uses for plain HTTP. */
export function dotnetProxyVariable(env: Environment): string | undefined {
  // Under CGI a request's header can set HTTP_PROXY, so .NET ignores it there.
  const isHeeded = (variable: string): boolean => variable !== "HTTP_PROXY" || env.GATEWAY_INTERFACE === undefined;
  return DOTNET_PROXY_VARIABLES.filter(isHeeded).find((variable) => PROXY_URL.test(env[variable] ?? ""));
}

/** Even an empty `no_proxy` hides `NO_PROXY`. An entry is a whole host, or a suffix that starts with a dot. */
export function dotnetBypassesLoopback(env: Environment): boolean {
  const entries = (env.no_proxy ?? env.NO_PROXY ?? "").split(",").map((entry) => entry.trim());
  return entries.some((entry) => entry === LOOPBACK || (entry.startsWith(".") && `.${LOOPBACK}`.endsWith(entry)));
}
