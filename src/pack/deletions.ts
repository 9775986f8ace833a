import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedStack } from "../model/deployed";
import { type Resource, UNKNOWN } from "../model/resource";
import { targetsOf } from "../providers";
import { comparePlaces, ownPlace } from "../providers/places";
import { deployedAs } from "../state/deployed-as";
import { deployedPlace } from "../state/deployed-default";

/**
 * An update that deletes a resource before it replaces it first deletes the resources that depend on it, and shows them
 * to a policy only afterwards. Stopping one then would save nothing. So before a resource is stopped for naming another
 * place, state is read again, and what has been deleted goes into `pendingReplacement`.
 */
export class Deletions {
  private reading?: Promise<void>;
  /** Set once a moved resource was still there. The update then ends, or many moves are allowed. */
  private isDone = false;

  constructor(
    private readonly state: DeployedStack,
    private readonly readAgain: () => Promise<Told<DeployedStack>>,
  ) {}

  async prepare(resource: Resource): Promise<void> {
    const urn = this.isDone ? undefined : this.urnIfMoved(resource);
    if (urn === undefined || this.state.pendingReplacement.has(urn)) return;
    await (this.reading ??= this.read().finally(() => (this.reading = undefined)));
    if (!this.state.pendingReplacement.has(urn)) this.isDone = true;
  }

  private urnIfMoved(resource: Resource): string | undefined {
    const deployed = deployedAs(resource, this.state);
    const isMoved = targetsOf(deployed?.provider?.package).some((target) => {
      const before = deployed && deployedPlace(deployed, target);
      const after = ownPlace(target, resource);
      return before && after && after !== UNKNOWN && typeof comparePlaces(before, after) === "object";
    });
    return isMoved ? deployed?.urn : undefined;
  }

  private async read(): Promise<void> {
    const now = await this.readAgain();
    if (now instanceof CouldNotTell) return;
    for (const urn of now.pendingReplacement) this.state.pendingReplacement.add(urn);
  }
}
