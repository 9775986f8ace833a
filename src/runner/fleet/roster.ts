import { addTo } from "../../model/collections";
import { CouldNotTell } from "../../model/could-not-tell";
import type { Environment } from "../../model/policy";
import type { FleetError } from "../../model/survey";
import type { FleetProject } from "../../project/fleet";
import { homeOrganization, type ListedStack, listStacks } from "../../state/list-stacks";
import type { Pulumi } from "../../state/pulumi";
import type { Queue } from "./queue";

/** Projects that share a backend. */
type Group = readonly [FleetProject, ...FleetProject[]];

/** A stack to read. */
export interface Member {
  /** Its project, or every candidate project if neither the stack's name nor a stack file shows which it is. */
  readonly projects: Group;
  readonly name: string;
  /** As `pulumi stack ls` shows it. */
  readonly shownAs: string;
  /** `undefined` if only a file names it. */
  readonly listed?: ListedStack;
}

export interface Backends {
  readonly env: Environment;
  readonly queue: Queue;
  pulumiFor(project: FleetProject): Pulumi;
}

/**
 * A listing costs as much as an export, so above this many projects, one listing of the whole backend serves them all.
 * For fewer, that would fetch too many unrelated stacks.
 */
const FEW_PROJECTS = 4;

/** Every stack that a backend has for these projects, and every one that a file names. */
export async function rosterOf(
  projects: readonly FleetProject[],
  backends: Backends,
): Promise<{ members: Member[]; errors: FleetError[] }> {
  const groups = new Map<string, FleetProject[]>();
  for (const project of projects) addTo(groups, backendOf(project, backends.env), project);
  const errors: FleetError[] = [];
  const members = await Promise.all(
    ([...groups.values()] as unknown as Group[]).map(async (group) => {
      const listed = await list(group, backends, errors);
      const isCloud = listed.some(({ organization }) => organization !== undefined);
      const home = isCloud ? await backends.queue.run(() => homeOrganization(backends.pulumiFor(group[0]))) : undefined;
      // If that is not known, each name keeps its organisation, which is never wrong.
      return membersOf(group, listed, home instanceof CouldNotTell ? undefined : home);
    }),
  );
  return { members: members.flat(), errors };
}

/** A key that two projects share only if Pulumi picks the same backend for both. Empty means the login's backend. */
function backendOf({ backend, project }: FleetProject, env: Environment): string {
  const url = env.PULUMI_BACKEND_URL || backend || "";
  return /^file:\/\/(?![/~])/.test(url) ? `${url} from ${project.dir}` : url;
}

async function list(group: Group, backends: Backends, errors: FleetError[]): Promise<ListedStack[]> {
  const ask = (project: FleetProject, scope: "project" | "all"): ReturnType<typeof listStacks> =>
    backends.queue.run(() => listStacks(backends.pulumiFor(project), scope));
  // One broken state fails a self-managed backend's whole listing, so each project gets a second chance.
  const all = group.length > FEW_PROJECTS ? await ask(group[0], "all") : undefined;
  if (Array.isArray(all)) return all;
  const lists = await Promise.all(
    group.map(async (each) => {
      const stacks = await ask(each, "project");
      if (!(stacks instanceof CouldNotTell)) return stacks;
      const message = `the stacks could not be listed, so any without a file is left out: ${stacks.message}`;
      errors.push({ project: each.project.name, message });
      return [];
    }),
  );
  return [...new Map(lists.flat().map((stack) => [stack.reference, stack])).values()];
}

function membersOf(group: Group, stacks: readonly ListedStack[], home: string | undefined): Member[] {
  const byName = new Map<string, FleetProject[]>();
  for (const each of group) addTo(byName, each.project.name, each);
  const unlisted = new Map(group.map((each) => [each, new Set(each.stackNames)]));
  const members = stacks.flatMap((listed): Member[] => {
    const { name, organization, project } = listed;
    const shownAs = organization === undefined || organization === home ? name : `${organization}/${name}`;
    const candidates = project === undefined ? group : (byName.get(project) ?? []);
    const withFile = candidates.filter(({ stackNames }) => stackNames.has(name));
    for (const each of withFile) unlisted.get(each)?.delete(name);
    if (withFile.length > 0) return withFile.map((each) => ({ projects: [each], name, shownAs, listed }));
    const [first, ...others] = candidates;
    return first ? [{ projects: [first, ...others], name, shownAs, listed }] : [];
  });
  // A listing may have failed, or may leave out what the user can still read, so these are asked for too.
  const inFiles = [...unlisted].flatMap(([each, names]) =>
    [...names].map((name): Member => ({ projects: [each], name, shownAs: name })),
  );
  return [...members, ...inFiles];
}
