import { cached, cachedWeakly } from "../../../model/collections";
import type { Evaluator, SdkSymbol } from "../../language";
import { CORE } from "../../sdk";
import type { Expression } from "../../summary";
import type { External } from "../../values";

/** The functions of `pulumix` that take a callback. */
export const GENERIC_APPLY = /^Apply\d?(Context)?(Err)?$/;

const CORE_SDK = /^github\.com\/pulumi\/pulumi\/sdk(?:\/v\d+)?\/go\/(?:pulumi|(pulumix)|pulumi\/(config))$/;
const OFFICIAL = /^github\.com\/pulumi(?:verse)?\/pulumi-([^/]+)\/sdk(?:\/v\d+)?\/go\/(.+)$/;
/** The Azure Native SDK has a module for each service, and its provider at the top. */
const AZURE_NATIVE = /^github\.com\/pulumi\/pulumi-azure-native-sdk((?:\/.+)?)$/;
const THIRD_PARTY = /^(?!github\.com\/pulumi\/(?:pulumi|esc[^/]*)\/).*pulumi.*?\/sdks?(?:\/v\d+)?\/go\/(.+)$/i;
const GENERATED = /^generated:(.+)$/;

/** The SDK that an import path belongs to, and the folders from the SDK's top folder (included) down to the package. */
function sdkOf(path: string): SdkSymbol | undefined {
  if (!/pulumi|^generated:/i.test(path)) return undefined;
  const core = CORE_SDK.exec(path);
  if (core) return { package: CORE, path: core.slice(1).filter(Boolean) };
  const azure = AZURE_NATIVE.exec(path);
  if (azure) return { package: "azure-native", path: foldersOf(`azure-native${azure[1]}`) };
  const [, name, folders] = OFFICIAL.exec(path) ?? [];
  if (name && folders) return { package: name, path: foldersOf(folders) };
  const [, other] = GENERATED.exec(path) ?? THIRD_PARTY.exec(path) ?? [];
  // `pulumi package add` repeats the name after a major version: `sdks/go/random/v3/random`.
  return other ? { package: path, path: [...new Set(foldersOf(other))], thirdParty: true } : undefined;
}

function foldersOf(path: string): string[] {
  return path.split("/").filter((folder) => !/^v\d+$/.test(folder));
}

export const isProviderSdk = cached((importPath: string): boolean => (sdkOf(importPath)?.package ?? CORE) !== CORE);

/**
 * A generated SDK in the repository is recognised by the shape of its calls, like an installed one, so it need not be
 * parsed.
 */
export function generatedSdkName(importPath: string, folders: readonly string[]): string {
  return isProviderSdk(importPath) ? importPath : `generated:${folders.join("/")}`;
}

export const sdkSymbol = cachedWeakly(({ module, path }: External): SdkSymbol | undefined => {
  const sdk = sdkOf(module);
  return sdk && { ...sdk, path: [...sdk.path, ...path] };
});

/** What an expression may be in the core SDK, such as `Parent`, `pulumix.Apply` or `Context.()`. */
export function coreNames(expression: Expression | undefined, evaluator: Evaluator): readonly string[] {
  return (expression ? evaluator.evaluate(expression) : []).flatMap((value) =>
    value.kind === "external" ? coreNameOf(value) : [],
  );
}

const coreNameOf = cachedWeakly((external: External): readonly string[] => {
  const symbol = sdkSymbol(external);
  return symbol?.package === CORE ? [symbol.path.join(".")] : [];
});
