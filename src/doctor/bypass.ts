import type { Environment, GrpcName } from "./grpc-library";
import { isAtLeast } from "./version";

export const LOOPBACK = "127.0.0.1";
export const PROXY_VARIABLES = ["grpc_proxy", "https_proxy", "http_proxy"] as const;
export const BYPASS_VARIABLES = ["no_grpc_proxy", "no_proxy"] as const;

/** The first version of each library that understands an address range such as 127.0.0.0/8. */
export const RANGES_SINCE: Readonly<Record<GrpcName, string>> = { "@grpc/grpc-js": "1.13.0", grpcio: "1.55.0" };

/** The first of `variables` that a library heeds. grpc-js skips an empty one, and grpcio stops there. */
export function variableInEffect(variables: readonly string[], env: Environment, name: GrpcName): string | undefined {
  return variables.find((variable) => (name === "grpcio" ? env[variable] !== undefined : env[variable]));
}

/** Both libraries ignore a proxy that is not an http:// URL. grpcio's URL parser accepts more than Node's does. */
export function isUsableProxy(url: string, name: GrpcName): boolean {
  if (name === "grpcio") return /^http:\/\/[^/?#]/.test(url);
  return URL.canParse(url) && new URL(url).protocol === "http:";
}

/** grpc-js decodes a proxy's user and password before it looks at the bypass list, and throws on a stray `%`. */
export function hasUndecodableLogin(url: string): boolean {
  if (!isUsableProxy(url, "@grpc/grpc-js")) return false;
  const { username, password } = new URL(url);
  try {
    if (username && password) decodeURIComponent(`${username}:${password}`);
    return false;
  } catch {
    return true;
  }
}

/** Whether one version of a library reads a bypass list as covering the engine's address. */
export function bypassesLoopback(list: string, name: GrpcName, version: string): boolean {
  if (list === "") return false;
  const entries = list.split(",");
  const recent = isAtLeast(version, RANGES_SINCE[name]);
  if (name === "@grpc/grpc-js") return recent ? entries.some(coversLoopback) : entries.includes(LOOPBACK);
  const filled = entries.filter((entry) => entry !== "");
  return recent ? filled.map((entry) => entry.trim()).some(coversLoopback) : filled.some(isSuffix);
}

function coversLoopback(entry: string): boolean {
  return isSuffix(entry) || isRangeAroundLoopback(entry);
}

/** The libraries match addresses as they do domains, so for grpc-js even an empty entry covers everything. */
function isSuffix(entry: string): boolean {
  return LOOPBACK.endsWith(entry);
}

function isRangeAroundLoopback(entry: string): boolean {
  const [, address, bits] = /^((?:\d{1,3}\.){3}\d{1,3})\/(\d+)\s*$/.exec(entry) ?? [];
  if (address === undefined || Number(bits) > 32) return false;
  // Shifts wrap round at 32, as they do in grpc-js, where 0.0.0.0/0 therefore covers nothing.
  const mask = -1 << (32 - Number(bits));
  return (toNumber(address) & mask) === (toNumber(LOOPBACK) & mask);
}

function toNumber(address: string): number {
  return address.split(".").reduce((sum, octet) => (sum << 8) + Number(octet), 0);
}
