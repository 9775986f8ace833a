import type { Difference } from "../model/place";
import { UNKNOWN } from "../model/resource";
import { asReference } from "./deployed-provider";
import { comparePlaces, providerPlace } from "./places";
import type { ProviderPackage, Succession, Target } from "./target";

const SITE: Target = {
  package: "datadog",
  key: "apiUrl",
  kind: "site",
  noun: "site",
  variables: ["DD_HOST", "DATADOG_HOST"],
  optional: true,
  fromFiles: () => "https://api.datadoghq.com",
  // A site's API also answers at its own name, and at `app.`.
  plainForm: (url) =>
    url.replace(/^(?:https?:\/\/)?(?:api\.|app\.)?([\w.]*(?:datadoghq|ddog-gov)\.\w+)\/*$/i, "https://api.$1"),
  compare: compareSites,
  ifNotReplaced: "lost",
  doubtFix: "if they are on the new site, set DD_HOST to it for one update.",
};

/** No resource shows its site. Where state has none, a new `apiUrl` passes if this shell points there without it. */
function compareSites({ old, provider, shell }: Succession): Difference | undefined {
  const before = providerPlace(SITE, asReference(old));
  const then = providerPlace(SITE, asReference(old), shell);
  const after = providerPlace(SITE, provider, shell);
  if (before === UNKNOWN || then === UNKNOWN || after === UNKNOWN) return undefined;
  if (before.encrypted) return after.encrypted ? undefined : { before, after };
  const move = comparePlaces(then, after);
  if (typeof move !== "object") return undefined;
  const doubt = "state does not show the site, and without apiUrl this shell leads to another";
  return before.isSet ? { before, after, move } : { before, after, doubt };
}

export const datadog: ProviderPackage = {
  name: "datadog",
  credentials: ["apiKey", "appKey", "bearerToken"],
  targets: [SITE],
};
