import { textAt, valueAt } from "../files/formats/document";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import { outputOf, type Pulumi } from "./pulumi";

/** A stack that a backend has. */
export interface ListedStack {
  /** Its whole name, which means the same from any project's folder. */
  readonly reference: string;
  readonly name: string;
  /** Only Pulumi Cloud has organisations. */
  readonly organization?: string;
  /** A self-managed backend from before CLI 3.61 keeps every project's stacks under their bare names. */
  readonly project?: string;
  /** Whether it is the selected one. */
  readonly isCurrent?: boolean;
}

const REFERENCE = /^(?:([^/]+)\/(?:([^/]+)\/)?)?([\w.-]+)$/;
/** What self-managed backends put in an organisation's place. */
const NO_ORGANIZATION = "organization";

/** The stacks of the folder's project, or of every project on its backend. */
export async function listStacks(pulumi: Pulumi, scope: "project" | "all"): Promise<Told<ListedStack[]>> {
  const flags = ["--json", "--fully-qualify-stack-names", ...(scope === "all" ? ["--all"] : [])];
  const output = await outputOf(pulumi, ["stack", "ls", ...flags]);
  if (output instanceof CouldNotTell) return output;
  const stacks: ListedStack[] = [];
  for (const entry of parseList(output) ?? [undefined]) {
    const [reference, owner, project, name] = REFERENCE.exec(textAt(entry, "name") ?? "") ?? [];
    if (!reference || !name) return new CouldNotTell("`pulumi stack ls` did not print a list of stacks");
    const organization = owner === NO_ORGANIZATION ? undefined : owner;
    stacks.push({ reference, name, project, organization, isCurrent: valueAt(entry, "current") === true });
  }
  return stacks;
}

/** The organisation that a bare stack name means on Pulumi Cloud: the default one, or else the user's own. */
export async function homeOrganization(pulumi: Pulumi): Promise<Told<string>> {
  const chosen = await outputOf(pulumi, ["org", "get-default"]);
  // Without a default organisation, the command prints a sentence instead of a name.
  return chosen instanceof CouldNotTell || /^\S+$/.test(chosen) ? chosen : outputOf(pulumi, ["whoami"]);
}

export function isMissingStack({ message }: CouldNotTell): boolean {
  return message.includes("no stack named");
}

/** The CLI words every 429 from Pulumi Cloud in this way, and does not pass on its Retry-After. */
export function isRateLimit({ message }: CouldNotTell): boolean {
  return message.includes("rate-limit exceeded");
}

function parseList(json: string): unknown[] | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
