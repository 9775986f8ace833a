import { LIMITS } from "../../files/limits";
import { tree } from "../../files/tree";
import { told } from "../../model/could-not-tell";
import type { Environment } from "../../model/policy";
import { type FleetError, type Survey, type SurveyedStack, VERDICTS } from "../../model/survey";
import { compareText, quote } from "../../model/text";
import { dayOf } from "../../model/waiver";
import { findProjects, stackFileOf } from "../../project/fleet";
import { filesOnly } from "../../providers";
import { type EnabledPolicy, runErrorFrom } from "../check-unit";
import { ContextFinder } from "./contexts";
import { Queue } from "./queue";
import { type Member, rosterOf } from "./roster";
import { type Setup, surveyStack } from "./survey-stack";

export interface FleetRequest {
  readonly paths: readonly string[];
  /** Only the stacks of this name, which may follow an organisation, or an organisation and a project. */
  readonly stack?: string;
  /** How many `pulumi` commands run at once. */
  readonly parallel: number;
  /** Whether to look for a Kubernetes stack's objects through every context of the kubeconfig. */
  readonly allContexts?: boolean;
  readonly env: Environment;
  readonly progress?: { readStacks(done: number, total: number): void; pause(seconds: number): void };
}

export interface SurveyRequest extends FleetRequest {
  readonly policies: readonly EnabledPolicy[];
  /** With `stack`: also the stacks that read the same file. */
  readonly withSharers?: boolean;
}

export async function runSurvey(request: SurveyRequest): Promise<Survey> {
  const { env, progress } = request;
  const { facts: projects, gaps } = findProjects(request.paths);
  const setup: Setup = {
    env,
    policies: request.policies,
    queue: new Queue(request.parallel, (seconds) => progress?.pause(seconds)),
    shell: filesOnly(env),
    contexts: new ContextFinder(env, request.allContexts ?? false),
    lookups: new Queue(request.parallel),
    today: dayOf(new Date()),
    pulumiFor: ({ project }) => {
      const silenceSeconds = LIMITS.surveySilenceSeconds;
      return { executable: "pulumi", cwd: project.dir, env, silenceSeconds };
    },
  };
  const roster = await rosterOf(projects, setup);
  const members = chosen(roster.members, request);
  let done = 0;
  progress?.readStacks(done, members.length);
  const outcomes = await Promise.all(
    members.map((member) => surveyStack(member, setup).finally(() => progress?.readStacks(++done, members.length))),
  );

  const stacks = outcomes.flatMap(({ stack }) => stack ?? []).sort(worstFirst);
  const errors = [...gaps.map(runErrorFrom), ...roster.errors, ...outcomes.flatMap(({ error }) => error ?? [])];
  // A mistyped path or name must not look like a healthy fleet.
  if (errors.length === 0 && projects.length === 0) errors.push({ message: "the paths hold no Pulumi project" });
  if (errors.length === 0 && stacks.length === 0 && request.stack !== undefined) {
    errors.push({ message: `no project here has a stack named ${quote(request.stack)}` });
  }
  return { stacks, errors: errors.sort(byName) };
}

function chosen(members: readonly Member[], { stack, withSharers }: SurveyRequest): readonly Member[] {
  if (stack === undefined) return members;
  const named = members.filter(({ name, listed }) =>
    [name, listed?.reference, `${listed?.organization ?? "organization"}/${name}`].includes(stack),
  );
  const fileOf = ({ projects, name }: Member): string => realFile(stackFileOf(projects[0], name));
  const files = new Set(named.map(fileOf));
  return withSharers ? members.filter((member) => files.has(fileOf(member))) : named;
}

/** One path for a stack file and every link to it. */
export function realFile(file: string): string {
  const real = told(() => tree().realPath(file));
  return typeof real === "string" ? real : file;
}

function worstFirst(a: SurveyedStack, b: SurveyedStack): number {
  const byVerdict = VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict);
  return byVerdict || b.atRisk - a.atRisk || b.resources - a.resources || byName(a, b) || compareText(a.dir, b.dir);
}

function byName(a: Omit<FleetError, "message">, b: Omit<FleetError, "message">): number {
  return compareText(a.project ?? "", b.project ?? "") || compareText(a.stack ?? "", b.stack ?? "");
}
