// A stand-in for the `pulumi` command that lists and exports stacks from files, and builders for their state.
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "./tree";

/** A stack's file under `states/` is its export, or with `.sh` after its name a script that runs in its place. */
const SCRIPT = `#!/bin/sh
cd "$STAND_IN"
echo "$*" >> calls
case "$1 $2" in
"stack ls") [ -f list.sh ] && . ./list.sh; cat list.json ;;
"stack export")
  [ -f "states/$4.sh" ] && . "./states/$4.sh"
  [ -f "states/$4" ] || { echo "error: no stack named '$4' found" >&2; exit 255; }
  cat "states/$4" ;;
"org get-default") echo "No Default Org Specified" ;;
whoami*) echo alice ;;
esac
`;

export const SECRET = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", ciphertext: "v1:abc" };

/** A provider and `count` resources on it, each with the fields that `each` gives. */
export function on(pulumiPackage, inputs, count = 1, each = {}, name = "default_6_0_0") {
  return (prefix) => {
    const type = `pulumi:providers:${pulumiPackage}`;
    const urn = `${prefix}::${type}::${name}`;
    const resources = Array.from({ length: count }, (_, index) => {
      const own = { type: `${pulumiPackage}:sqs/queue:Queue`, ...(Array.isArray(each) ? each[index] : each) };
      const resourceUrn = `${prefix}::${own.type}::${own.name ?? `${name}-${index}`}`;
      return { urn: resourceUrn, id: "id", custom: true, provider: `${urn}::1`, ...own };
    });
    const version = pulumiPackage === "time" ? "0.1.1" : "6.0.0";
    return [{ urn, type, id: "1", custom: true, inputs: { version, ...inputs } }, ...resources];
  };
}

export const arn = (region, account = "111111111111") => ({ outputs: { arn: `arn:aws:sqs:${region}:${account}:q` } });

/** Deployed from a shell that had AWS_REGION. */
export const inRegion = (region, count = 1, account?) => on("aws", { region }, count, arn(region, account));

export function exportOf(project, stack, parts) {
  const prefix = `urn:pulumi:${stack}::${project}`;
  const root = { urn: `${prefix}::pulumi:pulumi:Stack::${project}-${stack}`, type: "pulumi:pulumi:Stack" };
  const resources = parts.length > 0 ? [root, ...parts.flatMap((part) => part(prefix))] : undefined;
  return JSON.stringify({ version: 3, deployment: { resources } });
}

/**
 * `stacks` maps `[organization/]project/stack` to a list of `on(...)`, or to the text of its export. Each project gets
 * a folder of its name. `backend` adds or replaces the stand-in's own files.
 */
export function fleet(stacks, files = {}, backend = {}) {
  const entries = Object.entries(stacks).map(([name, state]) => {
    const reference = name.split("/").length === 3 ? name : `organization/${name}`;
    const [, project, stack] = reference.split("/");
    return { reference, project, text: typeof state === "string" ? state : exportOf(project, stack, state) };
  });
  const home = writeTree({
    "bin/pulumi": SCRIPT,
    calls: "",
    "list.json": JSON.stringify(entries.map(({ reference }) => ({ name: reference }))),
    ...Object.fromEntries(entries.map(({ reference, text }) => [`states/${reference}`, text])),
    ...backend,
  });
  chmodSync(join(home, "bin/pulumi"), 0o755);
  const projects = entries.map(({ project }) => [`${project}/Pulumi.yaml`, `name: ${project}\nruntime: nodejs\n`]);
  const root = writeTree({ ...Object.fromEntries(projects), ...files });
  const env = { PATH: `${home}/bin:/usr/bin:/bin`, STAND_IN: home, HOME: home };
  return {
    root,
    home,
    env,
    request: { paths: [root], parallel: 4, env },
    read: (file) => readFileSync(join(root, file), "utf8"),
    calls: () => readFileSync(join(home, "calls"), "utf8").split("\n").filter(Boolean),
  };
}
