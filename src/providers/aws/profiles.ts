import { join } from "node:path";
import { isFile } from "../../files/folders";
import { textAt } from "../../files/formats/document";
import { ini } from "../../files/lazy-modules";
import { LIMITS } from "../../files/limits";
import { readText } from "../../files/text";
import { cachedWeakly } from "../../model/collections";
import { CouldNotTell, told } from "../../model/could-not-tell";
import type { Shell } from "../../model/place";
import type { Environment } from "../../model/policy";
import type { Properties } from "../../model/resource";
import { isGiven } from "../../model/values";
import { accountOfRole } from "../roles";
import { textOf } from "../target";

type Sections = Record<string, unknown>;

/** The files hold a profile's account only for roles and SSO. */
interface Profile {
  readonly account?: string;
  readonly region?: string;
}

/** With one of these inputs, this machine's usual files do not decide. */
const OTHER_FILES = ["sharedConfigFiles", "sharedCredentialsFiles", "sharedCredentialsFile"];

/** The profile that an AWS provider reads from this machine's files. */
export function profileOf(props: Properties, { env }: Shell): Profile | undefined {
  if (OTHER_FILES.some((key) => isGiven(props[key]))) return undefined;
  return profilesIn(env).get(textOf(props.profile) ?? (env.AWS_PROFILE || "default"));
}

const profilesIn = cachedWeakly(readProfiles);

/**
 * The account and region of each profile in AWS's shared files. A file that cannot be read gives no profile, and a
 * provider that names one is then compared by that name.
 */
function readProfiles(env: Environment): ReadonlyMap<string, Profile> {
  const home = env.HOME ?? env.USERPROFILE;
  const config = readSections(env.AWS_CONFIG_FILE ?? (home && join(home, ".aws", "config")));
  const credentials = readSections(env.AWS_SHARED_CREDENTIALS_FILE ?? (home && join(home, ".aws", "credentials")));
  const profiles = new Map<string, Profile>();
  if (config instanceof CouldNotTell || credentials instanceof CouldNotTell) return profiles;
  for (const section of Object.keys(config)) {
    const name = section === "default" ? section : /^profile\s+(.+)/.exec(section)?.[1];
    if (name === undefined) continue;
    // The credentials file wins, and a role, or keys, win over SSO.
    const setting = (key: string): string | undefined => textAt(credentials, name, key) ?? textAt(config, section, key);
    const role = setting("role_arn");
    const viaSso = setting("aws_access_key_id") ? undefined : setting("sso_account_id");
    profiles.set(name, { account: role ? accountOfRole(role) : viaSso, region: setting("region") });
  }
  return profiles;
}

function readSections(file: string | undefined): Sections | CouldNotTell {
  return told(() => {
    if (!file || !isFile(file)) return {};
    // The parser would nest a section at each dot in its name.
    const text = readText(file, LIMITS.configBytes);
    return ini().parse(text.replace(/^\s*\[.*\]/gm, (section) => section.trim().replaceAll(".", "\\.")));
  });
}
