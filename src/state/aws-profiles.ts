import { join } from "node:path";
import { isFile } from "../files/folders";
import { textAt } from "../files/formats/document";
import { ini } from "../files/lazy-modules";
import { LIMITS } from "../files/limits";
import { readText } from "../files/text";
import { CouldNotTell, told } from "../model/could-not-tell";
import type { AwsProfiles } from "../model/deployed";
import type { Environment } from "../model/policy";
import { accountOfRole } from "./accounts";

type Sections = Record<string, unknown>;

/**
 * The account and region of each profile in AWS's shared files. A file that cannot be read gives no profile, and a
 * provider that names one is then compared by that name.
 */
export function readAwsProfiles(env: Environment): AwsProfiles {
  const home = env.HOME ?? env.USERPROFILE;
  const config = readSections(env.AWS_CONFIG_FILE ?? (home && join(home, ".aws", "config")));
  const credentials = readSections(env.AWS_SHARED_CREDENTIALS_FILE ?? (home && join(home, ".aws", "credentials")));
  const profiles = new Map<string, { account?: string; region?: string }>();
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
