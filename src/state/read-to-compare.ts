import { setTimeout as pause } from "node:timers/promises";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedProvider, DeployedStack } from "../model/deployed";
import { packageNamed, targetsOf } from "../providers";
import { CommandFailed, type Pulumi } from "./pulumi";
import { readState } from "./read-state";

/** In milliseconds, before each further try of an export that failed. */
const PAUSES = [500, 2000];

/** The CLI's error for a stack name that includes a project, on a backend from before 3.61, which has no projects. */
const NAME_REFUSED = /stack names? (?:may only contain|is limited|are limited)/;
/** Failures that a second try cannot cure. */
const LASTING = /no stack named|passphrase/i;

/**
 * Reads state for a guard, which blocks if it cannot. So it tries a failed export again, and decrypts state where a
 * secret has to be compared. `read` is there for tests to replace.
 */
export async function readToCompare(pulumi: Pulumi, stack: string, read = readState): Promise<Told<DeployedStack>> {
  const state = await persistently(() => read(pulumi, stack));
  if (state instanceof CouldNotTell) {
    const bare = stack.split("/").at(-1) ?? stack;
    return bare !== stack && NAME_REFUSED.test(state.message) ? readToCompare(pulumi, bare, read) : state;
  }
  if (!state.providers.some(hidesWhatIsCompared)) return state;
  const decrypted = await persistently(() => read(pulumi, stack, { showSecrets: true }));
  return decrypted instanceof CouldNotTell ? { ...state, decryptionFailure: decrypted } : decrypted;
}

async function persistently(read: () => Promise<Told<DeployedStack>>): Promise<Told<DeployedStack>> {
  let state = await read();
  for (const milliseconds of PAUSES) {
    if (!(state instanceof CommandFailed) || NAME_REFUSED.test(state.message) || LASTING.test(state.message)) break;
    await pause(milliseconds);
    state = await read();
  }
  return state;
}

/** Whether a secret input has changed shows only once it is decrypted. */
function hidesWhatIsCompared(provider: DeployedProvider): boolean {
  const { resources } = provider;
  const inInputs = targetsOf(provider.package).filter(({ outputDefault }) => outputDefault === undefined);
  return (
    (resources.length > 0 && comparedSecrets(provider).length > 0) ||
    resources.some(({ ownPlaces }) => inInputs.some(({ key }) => ownPlaces[key]?.encrypted)) ||
    resources.some(({ objects }) => objects?.isWhole === false)
  );
}

/** A provider's secret inputs, less the credentials whose change is known to replace nothing. */
export function comparedSecrets({ package: name, secretInputs }: DeployedProvider): string[] {
  return secretInputs.filter((key) => !packageNamed(name)?.credentials?.includes(key));
}
