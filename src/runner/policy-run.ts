import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { EngineFinding, FileFinding, Note } from "../model/finding";
import type { Need, Options, Policy, ProjectFiles, Run } from "../model/policy";
import { type Resource, ROOT_STACK_TYPE, type StackResource } from "../model/resource";
import { unasked } from "../providers/deployed-provider";
import type { JudgedFinding } from "../waivers/judge";
import { type Facts, newMemory } from "./facts";
import { type JudgedResourceFinding, PolicyJudge } from "./policy-judge";

const NO_STATE = new CouldNotTell("An audit has no run to compare with what is deployed.");

/** One policy over one project's facts. Every check is called here, and its findings are passed to the PolicyJudge. */
export class PolicyRun {
  private readonly run: Run;
  private readonly judge: PolicyJudge;

  constructor(
    readonly policy: Policy,
    options: Options,
    facts: Facts,
  ) {
    this.run = runOf(policy, options, facts);
    this.judge = new PolicyJudge(policy.name, options, facts, () => this.findingsInFiles([]));
  }

  checkFiles(): { judgedFindings: readonly JudgedFinding[]; notes: Note[] } {
    const notes: Note[] = [];
    return { judgedFindings: this.judge.inFiles(this.findingsInFiles(notes)), notes };
  }

  checkResource(resource: Resource): Told<JudgedResourceFinding[]> {
    const { policy, run } = this;
    const applies = policy.resourceType === undefined || policy.resourceType === resource.type;
    const judgedFindings = this.judgeAll((applies && policy.checkResource?.(resource, run)) || []);
    if (resource.type !== ROOT_STACK_TYPE || !policy.checkProgram || judgedFindings instanceof CouldNotTell)
      return judgedFindings;
    // A policy that also checks resources can do that without the files.
    if (run.files instanceof CouldNotTell) return policy.checkResource ? judgedFindings : run.files;
    return [...judgedFindings, ...this.judge.inProgram(policy.checkProgram(run.files, run), resource.urn)];
  }

  awaitsStack(): boolean {
    return this.policy.checkStack !== undefined && (this.policy.awaitsStack?.(this.run) ?? true);
  }

  checkStack(resources: readonly StackResource[]): Told<JudgedResourceFinding[]> {
    return this.judgeAll(this.policy.checkStack?.(resources, this.run) ?? []);
  }

  checkShell(): JudgedResourceFinding[] {
    return this.judge.onResources(this.policy.checkShell?.(this.run) ?? []);
  }

  private findingsInFiles(notes: Note[]): FileFinding[] {
    const { files, options } = this.run;
    if (files instanceof CouldNotTell) return [];
    return this.policy.checkFiles?.(files, { options, note: (note) => void notes.push(note) }) ?? [];
  }

  private judgeAll(findings: Told<EngineFinding[]>): Told<JudgedResourceFinding[]> {
    return findings instanceof CouldNotTell ? findings : this.judge.onResources(findings);
  }
}

/** The facts as one policy may see them. */
function runOf(policy: Policy, options: Options, facts: Facts): Run {
  const seen = new Set<string>();
  return {
    stack: facts.stack,
    env: facts.env,
    dir: facts.dir,
    today: facts.today,
    options,
    files: facts.files instanceof CouldNotTell ? facts.files : onlyDeclared(facts.files, policy),
    get state() {
      checkDeclared(policy, "state");
      return facts.state ?? NO_STATE;
    },
    handover(deployed, provider) {
      checkDeclared(policy, "state");
      return (facts.handover ?? unasked)(deployed, provider);
    },
    internalErrors: facts.internalErrors ?? new Set(),
    mayChange: facts.mayChange ?? (() => true),
    remember: facts.remember ?? newMemory(),
    note: (message) => facts.note?.(message),
    firstTime(key) {
      const isNew = !seen.has(key);
      seen.add(key);
      return isNew;
    },
  };
}

/** A fact that a policy does not declare may not have been gathered, and must not be mistaken for an empty one. */
function checkDeclared({ name, needs }: Policy, need: Need): void {
  if (!needs.includes(need)) throw new Error(`${name} reads ${need}, which is not among its needs.`);
}

function onlyDeclared(files: ProjectFiles, policy: Policy): ProjectFiles {
  const declared = (need: Need): ProjectFiles => {
    checkDeclared(policy, need);
    return files;
  };
  return {
    dir: files.dir,
    project: files.project,
    get stacks() {
      return declared("stacks").stacks;
    },
    get hasUncheckedStacks() {
      return declared("stacks").hasUncheckedStacks;
    },
    get versions() {
      return declared("versions").versions;
    },
    get edits() {
      return declared("history").edits;
    },
    get source() {
      return declared("source").source;
    },
  };
}
