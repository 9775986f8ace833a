import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedStack } from "../model/deployed";
import { ExportParser, type StoredResource } from "./export-format";
import { type Pulumi, runPulumi } from "./pulumi";
import { Reducer } from "./reducer";

/**
 * Reads what is deployed, with one export that takes no lock. It decrypts nothing and writes nothing. `visit` sees each
 * entry whole, as it passes. A reason completes "The state could not be read: …".
 */
export async function readState(
  pulumi: Pulumi,
  stack: string,
  visit?: (resource: StoredResource) => void,
): Promise<Told<DeployedStack>> {
  const reducer = new Reducer();
  const parser = new ExportParser((resource) => {
    reducer.add(resource);
    visit?.(resource);
  });
  try {
    await runPulumi(pulumi, ["stack", "export", "--stack", stack], (chunk) => parser.write(chunk));
    parser.end();
    return reducer.finish();
  } catch (error) {
    if (error instanceof CouldNotTell) return error;
    throw error;
  }
}
