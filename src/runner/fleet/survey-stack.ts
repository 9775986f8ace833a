import { CouldNotTell, type Told, told } from "../../model/could-not-tell";
import type { DeployedStack } from "../../model/deployed";
import type { Shell } from "../../model/place";
import type { FleetError, SurveyedStack } from "../../model/survey";
import { compareText, quote } from "../../model/text";
import { projectInUrn } from "../../model/urn";
import { type FleetProject, readStackSettings, stackFileOf, type StackSettings } from "../../project/fleet";
import { programDirOf } from "../../project/project-file";
import { isMissingStack } from "../../state/list-stacks";
import { readState } from "../../state/read-state";
import { describeFailure, type EnabledPolicy, runErrorFrom } from "../check-unit";
import { assess } from "./assess";
import { Audit } from "./audit";
import type { ContextFinder } from "./contexts";
import type { Queue } from "./queue";
import type { Backends, Member } from "./roster";

export interface Setup extends Backends {
  readonly policies: readonly EnabledPolicy[];
  readonly shell: Shell;
  readonly contexts: ContextFinder;
  /** Lookups have a queue of their own, so that no state is kept in memory until all exports are done. */
  readonly lookups: Queue;
  readonly today: string;
}

/** Both fields are `undefined` for a stack of a project that is not surveyed. */
export interface StackOutcome {
  readonly stack?: SurveyedStack;
  readonly error?: FleetError;
}

/** Opened at a stack's first resource, whose URN names the project. */
interface Reading {
  readonly projectName: string;
  readonly owner?: FleetProject;
  readonly settings?: Told<StackSettings>;
  readonly audit?: Audit;
}

const NOTHING = { resources: 0, atRisk: 0, targets: [], openings: [], findings: [] } as const;

/**
 * Reads one stack's state, and keeps only the verdict and the findings. A bug on one stack does not stop the others.
 */
export async function surveyStack(member: Member, setup: Setup): Promise<StackOutcome> {
  try {
    return await readAndAssess(member, setup);
  } catch (error) {
    const { message } = describeFailure(error, "the survey", member.projects[0].project.dir);
    return conclude(member, new CouldNotTell(message), undefined, setup);
  }
}

async function readAndAssess(member: Member, setup: Setup): Promise<StackOutcome> {
  const { projects, name, listed } = member;
  let reading: Reading | undefined;
  const state = await setup.queue.run(() => {
    reading = undefined;
    return readState(setup.pulumiFor(projects[0]), listed?.reference ?? name, {
      visit(stored) {
        reading ??= open(member, projectInUrn(stored.urn), setup);
        reading.audit?.visit(stored);
      },
    });
  });
  const { owner, settings } = reading ?? {};
  if (!(state instanceof CouldNotTell) && owner && settings && !(settings instanceof CouldNotTell)) {
    const hasObjects = state.providers.some(({ clusterObjects }) => clusterObjects.length > 0);
    if (hasObjects)
      await setup.lookups.run(() => setup.contexts.locate(state, settings.config, programDirOf(owner.project)));
  }
  return conclude(member, state, reading, setup);
}

function open({ projects, name, listed }: Member, projectName: string, setup: Setup): Reading {
  const isNamesake = ({ project }: FleetProject): boolean => project.name === projectName;
  const owner = projects.find(isNamesake) ?? (listed?.project === undefined ? undefined : projects[0]);
  if (!owner) return { projectName };
  const settings = told(() => readStackSettings(owner, name));
  const config = settings instanceof CouldNotTell ? undefined : settings.config;
  return { projectName, owner, settings, audit: new Audit(setup.policies, setup.today, config) };
}

function conclude(
  member: Member,
  state: Told<DeployedStack>,
  reading: Reading | undefined,
  setup: Setup,
): StackOutcome {
  const { projects, name, listed, shownAs } = member;
  const owner = reading?.owner ?? projects[0];
  const names = { project: owner.project.name, stack: shownAs };
  const bare = { ...names, ...NOTHING, dir: owner.project.dir, file: stackFileOf(owner, name) };
  const unread = (cause: string): SurveyedStack => ({ ...bare, verdict: "unread", failure: cause });
  const isKnownToBeOurs = reading?.owner !== undefined || listed?.project !== undefined || owner.stackNames.has(name);

  if (state instanceof CouldNotTell && (listed || !isMissingStack(state))) {
    const message = `the state could not be read: ${state.message}`;
    return isKnownToBeOurs
      ? { stack: unread(message), error: { ...names, message } }
      : { error: { stack: name, message } };
  }
  if (!isKnownToBeOurs) return {};
  if (state instanceof CouldNotTell || !reading) return { stack: { ...bare, verdict: "empty" } };
  const { settings, audit, projectName } = reading;
  if (!settings)
    return { stack: unread(`the backend's stack of this name belongs to the project ${quote(projectName)}`) };

  const findings = audit?.finish() ?? [];
  const failure = audit?.failure && { ...names, ...describeFailure(audit.failure.error, audit.failure.who, bare.dir) };
  if (!(settings instanceof CouldNotTell)) {
    return { stack: orBroken({ ...bare, ...assess(state, settings, setup.shell), findings }, state), error: failure };
  }
  const error = { ...names, ...runErrorFrom(settings) };
  return { stack: orBroken({ ...unread(error.message), resources: state.resources.size, findings }, state), error };
}

/** `pin` takes no value from a broken state, since the resources without a provider may be elsewhere. */
function orBroken(stack: SurveyedStack, state: DeployedStack): SurveyedStack {
  if (state.missingProviders.length === 0) return stack;
  const missingProviders = state.missingProviders.toSorted((a, b) => compareText(a.urn + a.id, b.urn + b.id));
  const atRisk = missingProviders.reduce((sum, { resources }) => sum + resources, 0);
  return { ...stack, verdict: "broken", atRisk, missingProviders, openings: [] };
}
