import { isAbsolute, join } from "node:path";
import { cached, cachedWeakly } from "../../model/collections";
import { CouldNotTell, type Told, told } from "../../model/could-not-tell";
import type { Shell } from "../../model/place";
import type { Properties } from "../../model/resource";
import { InputReader } from "../inputs";
import { textOf } from "../target";
import { type Profiles, readSharedFile } from "./shared-file";

/** The value of one setting of a profile. */
export type Profile = (key: string) => string | undefined;

/** The inputs that take the place of the usual files, and the variable that does so too. */
const FILES = {
  config: { inputs: ["sharedConfigFiles"], variable: "AWS_CONFIG_FILE" },
  credentials: { inputs: ["sharedCredentialsFiles", "sharedCredentialsFile"], variable: "AWS_SHARED_CREDENTIALS_FILE" },
};

export const FILE_INPUTS = Object.values(FILES).flatMap(({ inputs }) => inputs);
export const FILE_VARIABLES = Object.values(FILES).map(({ variable }) => variable);
export const PROFILE_VARIABLES = ["AWS_PROFILE", "AWS_DEFAULT_PROFILE"];

/** The profile that an AWS provider reads from this machine's files. `undefined` where that cannot be told. */
export function profileOf(props: Properties, shell: Shell): Profile | undefined {
  if (typeof props.profile === "symbol") return undefined;
  const name = textOf(props.profile) ?? PROFILE_VARIABLES.map((each) => shell.env[each]).find(Boolean) ?? "default";
  // The credentials file wins over the config file, and a later file over an earlier one.
  const files = [...filesOf("config", props, shell), ...filesOf("credentials", props, shell)].reverse();
  if (files.includes(undefined)) return undefined;
  return (key) => files.map((profiles) => profiles?.get(name)?.get(key)).find(Boolean);
}

/** `undefined` stands for a file that cannot be found or read. */
function filesOf(kind: keyof typeof FILES, props: Properties, { env, dir }: Shell): (Profiles | undefined)[] {
  const { inputs, variable } = FILES[kind];
  if (inputs.some((key) => typeof props[key] === "symbol")) return [undefined];
  const home = env.HOME || env.USERPROFILE;
  const given = inputs.flatMap((key) => new InputReader({ props }).list(key));
  const paths = given.length > 0 ? given : [env[variable] || (home && join(home, ".aws", kind))].filter(Boolean);
  return paths.map((each) => {
    const path = textOf(each)?.replace(/^(?:~|\$HOME)(?=[/\\])/, (start) => home ?? start);
    const file = path === undefined || isAbsolute(path) ? path : dir && join(dir, path);
    const profiles = file ? readers(env)(kind)(file) : undefined;
    return profiles instanceof CouldNotTell ? undefined : profiles;
  });
}

/** A cache, so that each file is read once for each environment. */
const readers = cachedWeakly<Shell["env"], (kind: keyof typeof FILES) => (file: string) => Told<Profiles>>(() =>
  cached((kind) => cached((file) => told(() => readSharedFile(file, kind)))),
);
