import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedStack } from "../model/deployed";
import { ExportParser, type StoredResource } from "./export-format";
import { type Pulumi, runPulumi } from "./pulumi";
import { Reducer } from "./reducer";

export interface ReadOptions {
  /** Sees each entry whole, as it passes. */
  readonly visit?: (resource: StoredResource) => void;
  /** Has Pulumi decrypt the state. The only secrets kept are providers' inputs and resources' own targets. */
  readonly showSecrets?: boolean;
}

/** Reads what is deployed, with one export that takes no lock. A reason completes "The state could not be read: …". */
export async function readState(
  pulumi: Pulumi,
  stack: string,
  { visit, showSecrets = false }: ReadOptions = {},
): Promise<Told<DeployedStack>> {
  const reducer = new Reducer();
  const parser = new ExportParser((resource) => {
    reducer.add(resource);
    visit?.(resource);
  }, showSecrets);
  const args = ["stack", "export", "--stack", stack, ...(showSecrets ? ["--show-secrets"] : [])];
  try {
    await runPulumi(pulumi, args, (chunk) => parser.write(chunk));
    parser.end();
    return reducer.finish();
  } catch (error) {
    if (error instanceof CouldNotTell) return error;
    throw error;
  }
}
