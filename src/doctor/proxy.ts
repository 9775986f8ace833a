import type { Project } from "../model/project";
import {
  BYPASS_VARIABLES,
  bypassesLoopback,
  hasUndecodableLogin,
  isUsableProxy,
  LOOPBACK,
  PROXY_VARIABLES,
  RANGES_SINCE,
  variableInEffect,
} from "./bypass";
import type { Diagnosis } from "./diagnosis";
import { DOTNET_PROXY_VARIABLES, dotnetBypassesLoopback, dotnetProxyVariable } from "./dotnet";
import { type Environment, type GrpcLibrary, grpcLibraryOf, type GrpcName } from "./grpc-library";
import { isAtLeast } from "./version";

// No message here holds any part of a proxy's URL. In a malformed one there is no telling which part is the password.

/** One version of a library that the program may be using. */
interface Client {
  readonly name: GrpcName;
  readonly version: string;
}

/** The oldest grpc-js that is known to decode a login. Older ones may too. */
const DECODES_LOGIN_BY = "1.12.7";

const ANY_PROGRAM: readonly GrpcLibrary[] = [
  { name: "@grpc/grpc-js", versions: [], origin: "unknown" },
  { name: "grpcio", versions: [], origin: "unknown" },
];

/** What to tell someone whose program is about to send its calls to the engine through a proxy. */
export function proxyWarning(env: Environment, project: Project | undefined): string | undefined {
  const { status, message } = diagnoseProxy(env, project);
  return status === "ok" ? undefined : message;
}

export function diagnoseProxy(env: Environment, project: Project | undefined): Diagnosis {
  if (project?.runtime === "dotnet") return diagnoseDotnet(env, true);
  const diagnosis = diagnoseGrpc(env, project);
  if (project || diagnosis.status !== "ok") return diagnosis;
  const ifDotnet = diagnoseDotnet(env, false);
  return ifDotnet.status === "ok" ? diagnosis : ifDotnet;
}

/** `sure` says that the program is known to be a .NET one. */
function diagnoseDotnet(env: Environment, sure: boolean): Diagnosis {
  const variable = dotnetProxyVariable(env);
  if (variable === undefined) {
    const message = `None of ${DOTNET_PROXY_VARIABLES.join(", ")} holds a proxy. Only those count for .NET's calls to the engine.`;
    return { status: "ok", message };
  }
  if (dotnetBypassesLoopback(env)) {
    return { status: "ok", message: `A proxy is set, and .NET's calls to ${LOOPBACK} avoid it.` };
  }
  const lines = [
    `.NET ${sure ? "will" : "would"} send the program's calls to the Pulumi engine, at ${LOOPBACK}, to the proxy in ${variable}.`,
    "The program then dies while it registers its stack.",
    ...(sure
      ? []
      : ["No project was found, so its language is unknown. Node.js and Python programs are not affected."]),
    `Fix: ${assignment("no_proxy", env)}`,
    `.NET needs ${LOOPBACK} itself. localhost, * and address ranges do not work.`,
  ];
  return { status: sure ? "error" : "warning", message: lines.join("\n") };
}

function diagnoseGrpc(env: Environment, project: Project | undefined): Diagnosis {
  if (!PROXY_VARIABLES.some((variable) => env[variable])) {
    return {
      status: "ok",
      message: `None of ${PROXY_VARIABLES.join(", ")} is set. gRPC reads only the lower-case names.`,
    };
  }
  const library = project && grpcLibraryOf(project, env);
  if (project && !library) {
    const message = `A proxy is set, but only Node.js, Python and .NET programs are known to use it for calls to ${LOOPBACK}.`;
    return { status: "ok", message };
  }
  const clients = (library ? [library] : ANY_PROGRAM).flatMap(clientsOf);
  const caught = clients.filter((client) => isCaught(client, env));
  if (caught.length === 0) {
    const message = `A proxy is set, and calls to ${LOOPBACK} avoid it.\n${judgedBy(library)}`;
    return diagnoseLogin(clients, env) ?? { status: "ok", message };
  }
  const sure = caught.length === clients.length;
  const lines = [describeHarm(caught, env, sure), judgedBy(library), ...describeFix(caught, env)];
  return { status: sure ? "error" : "warning", message: lines.join("\n") };
}

function diagnoseLogin(clients: readonly Client[], env: Environment): Diagnosis | undefined {
  const variable = variableInEffect(PROXY_VARIABLES, env, "@grpc/grpc-js");
  if (!clients.some(({ name }) => name === "@grpc/grpc-js") || !hasUndecodableLogin(env[variable ?? ""] ?? "")) {
    return undefined;
  }
  const sure = clients.every(({ name, version }) => name === "@grpc/grpc-js" && isAtLeast(version, DECODES_LOGIN_BY));
  const lines = [
    `The user or password in ${variable} holds a % that starts no valid escape.`,
    `A Node.js program ${sure ? "will" : "may"} die with "URI malformed", even though no call goes to the proxy.`,
    "Fix: write that % as %25.",
  ];
  return { status: sure ? "error" : "warning", message: lines.join("\n") };
}

/** An unknown version is tried as two: one before and one after the release that changed how bypass lists are read. */
function clientsOf({ name, versions }: GrpcLibrary): Client[] {
  return (versions.length > 0 ? versions : ["1.0.0", RANGES_SINCE[name]]).map((version) => ({ name, version }));
}

function isCaught({ name, version }: Client, env: Environment): boolean {
  const valueOf = (variables: readonly string[]): string => env[variableInEffect(variables, env, name) ?? ""] ?? "";
  return isUsableProxy(valueOf(PROXY_VARIABLES), name) && !bypassesLoopback(valueOf(BYPASS_VARIABLES), name, version);
}

function describeHarm(caught: readonly Client[], env: Environment, sure: boolean): string {
  const variables = new Set(caught.map(({ name }) => variableInEffect(PROXY_VARIABLES, env, name)));
  return (
    `gRPC ${sure ? "will" : "may"} send the program's calls to the Pulumi engine, at ${LOOPBACK}, to the proxy in ` +
    `${[...variables].join(" or ")}.\nThe program then dies while it registers its stack.`
  );
}

function judgedBy(library: GrpcLibrary | undefined): string {
  if (!library)
    return "No project was found, so its gRPC version is unknown. This applies to Node.js and Python programs.";
  if (library.origin === "unknown") {
    return `The program's version of ${library.name} is unknown: it is neither installed nor locked.`;
  }
  const versions = library.versions.map((version) => /^[\w.+-]*/.exec(version)?.[0]);
  return `This is based on the program's ${library.name} ${versions.join(" and ")} (${library.origin}).`;
}

function describeFix(caught: readonly Client[], env: Environment): string[] {
  const variables = new Set(caught.map(({ name }) => variableInEffect(BYPASS_VARIABLES, env, name) ?? "no_proxy"));
  return [
    ...[...variables].map((variable) => `Fix: ${assignment(variable, env)}`),
    `Only ${LOOPBACK} itself, with no space around it, works in every version. localhost, * and NO_PROXY do not.`,
  ];
}

/** A new `no_proxy` hides `NO_PROXY` from curl and others, so the suggested value keeps that variable's entries. */
function assignment(variable: string, env: Environment): string {
  const source = [variable, "no_proxy", "NO_PROXY"].find((name) => env[name]);
  const windows = process.platform === "win32";
  const entries = env[source ?? ""] ?? "";
  // Entries that need quoting, or that could be a pasted URL with its password, are left for the shell to fill in.
  const kept = /^[\w.,:/*<>[\] -]*$/.test(entries) ? entries : `\${${windows ? "env:" : ""}${source}}`;
  const value = `"${kept === "" ? "" : `${kept.replace(/,+$/, "")},`}${LOOPBACK}"`;
  return windows ? `$env:${variable} = ${value}` : `export ${variable}=${value}`;
}
