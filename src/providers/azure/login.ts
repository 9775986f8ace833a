import { join } from "node:path";
import { isFile } from "../../files/folders";
import { listAt, TextFile, textAt, valueAt } from "../../files/formats/document";
import { parseJson } from "../../files/formats/json";
import { LIMITS } from "../../files/limits";
import { cachedWeakly } from "../../model/collections";
import { CouldNotTell, told } from "../../model/could-not-tell";
import type { Shell } from "../../model/place";
import type { Properties } from "../../model/resource";
import { isGiven } from "../../model/values";

interface Login {
  readonly subscription?: string;
  readonly tenant?: string;
}

/** The inputs that choose another way to log in than `az`, each with its variable. */
const OTHER_LOGINS = Object.entries({
  clientSecret: "ARM_CLIENT_SECRET",
  clientSecretFilePath: "ARM_CLIENT_SECRET_FILE_PATH",
  clientCertificate: "ARM_CLIENT_CERTIFICATE",
  clientCertificatePath: "ARM_CLIENT_CERTIFICATE_PATH",
  useMsi: "ARM_USE_MSI",
  useOidc: "ARM_USE_OIDC",
  useAksWorkloadIdentity: "ARM_USE_AKS_WORKLOAD_IDENTITY",
});

/** What `az account show` would say, if the provider logs in through `az`. */
export function loginOf(props: Properties, { env }: Shell): Login | undefined {
  const isOn = (value: unknown): boolean => isGiven(value) && !isOff(value);
  const usesAnother = OTHER_LOGINS.some(([key, variable]) => isOn(props[key]) || isOn(env[variable]));
  return usesAnother || isOff(props.useCli ?? env.ARM_USE_CLI) ? undefined : defaultLogin(env);
}

function isOff(value: unknown): boolean {
  return /^(?:false|0)$/i.test(String(value));
}

const defaultLogin = cachedWeakly((env: Shell["env"]): Login | undefined => {
  const home = env.HOME || env.USERPROFILE;
  const dir = env.AZURE_CONFIG_DIR || (home && join(home, ".azure"));
  const file = dir && join(dir, "azureProfile.json");
  const profile = told(() => file && isFile(file) && parseJson(TextFile.read(file, LIMITS.configBytes)).value);
  // `az` cannot read such a file either, so the provider fails before it does anything.
  if (profile instanceof CouldNotTell) return undefined;
  const entry = listAt(profile, "subscriptions").find((each) => valueAt(each, "isDefault") === true);
  return { subscription: textAt(entry, "id"), tenant: textAt(entry, "tenantId") };
});
