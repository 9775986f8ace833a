import { refreshAdvisories } from "../../policies/shared/refresh-advisories";
import { CouldNotTell } from "../model/could-not-tell";
import type { Level } from "../model/finding";
import type { Run } from "../model/policy";
import type { Project } from "../model/project";
import { dayOf } from "../model/waiver";
import { programDirOf } from "../project/project-file";
import { lookUp } from "../state/kubectl";
import type { Pulumi } from "../state/pulumi";
import { readToCompare } from "../state/read-to-compare";
import { MoveLedger } from "../waivers/allow-move";
import type { EnabledPolicy } from "./check-unit";
import { describeFinding } from "./describe-finding";
import type { Facts } from "./facts";
import { Inquiry } from "./inquiry";
import { PolicyRun } from "./policy-run";

export interface ShellFinding {
  readonly policy: string;
  readonly level: Level;
  /** The full text, including the command that allows it. */
  readonly message: string;
}

export interface ShellReport {
  /** The findings that are not waived. */
  readonly findings: readonly ShellFinding[];
  /** Warnings about provider releases in state that break a refresh. */
  readonly advisories: readonly string[];
}

/**
 * A refresh or destroy runs the providers in state with the credentials and kubeconfig of the shell, and consults no
 * policy first. This says whether that would look for resources in the wrong place.
 */
export function checkShell(policies: readonly EnabledPolicy[], facts: Facts, ledger = ledgerOf(facts)): ShellReport {
  const findings = policies.flatMap(({ policy, level, options }) =>
    (policy.checkShell ? new PolicyRun(policy, options, facts).checkShell() : []).flatMap((judged) => {
      if (judged.matchedEntry !== undefined) ledger.markUsed(judged.matchedEntry);
      return judged.waiver ? [] : { policy: policy.name, level, message: describeFinding(judged, facts.files, ledger) };
    }),
  );
  const { state } = facts;
  return { findings, advisories: !state || state instanceof CouldNotTell ? [] : refreshAdvisories(state) };
}

function ledgerOf({ stack }: Facts): MoveLedger {
  return new MoveLedger(stack?.config.allowedMoves ?? [], stack?.fullName);
}

export interface ShellRequest {
  readonly pulumi: Pulumi;
  readonly project: Project;
  readonly stack: NonNullable<Run["stack"]>;
  /** The project's files, as `gather` gives them. */
  readonly files: Facts["files"];
  readonly note: (message: string) => void;
}

/** The facts for `checkShell` outside the pack. It reads the stack's state, and asks its clusters. */
export async function gatherForShell({ pulumi, project, stack, files, note }: ShellRequest): Promise<Facts> {
  const shell = { env: pulumi.env, dir: programDirOf(project) };
  const state = await readToCompare(pulumi, stack.fullName);
  const facts = { ...shell, stack, files, state, note, today: dayOf(new Date()) };
  if (state instanceof CouldNotTell) return facts;
  const inquiry = new Inquiry(state, { lookUp }, shell, note);
  await inquiry.prepareShell();
  return { ...facts, handover: (deployed) => inquiry.handover(deployed) };
}
