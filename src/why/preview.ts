import { PulumiArguments } from "../launch/arguments";
import { ENDING_SIGNALS, launch } from "../launch/child";
import { CouldNotTell, told } from "../model/could-not-tell";
import type { Environment } from "../model/policy";
import type { Pulumi } from "../state/pulumi";
import { addHiddenProviders, hidesDefaultProviders } from "./hidden-providers";
import { DigestReader, EventReader } from "./plan/formats";
import { Plan } from "./plan/plan";
import { PrivateFolder } from "./private-folder";

const POLL_MILLISECONDS = 100;
const KEPT_OF_STDERR = 8192;

export interface PreviewRequest {
  /** The real CLI, and the folder that it will work in. */
  readonly pulumi: Pulumi;
  readonly flags: readonly string[];
  onProgress(plan: Plan): void;
}

/** The user stopped the preview. */
export class Interrupted extends Error {
  constructor(readonly signal: NodeJS.Signals) {
    super(signal);
  }
}

/**
 * Runs the user's preview once, and reads both of its outputs. The event log has every step, a default provider's too,
 * and comes as the preview runs. `--json` adds dependencies and source positions at the end.
 */
export async function previewPlan(request: PreviewRequest): Promise<Plan> {
  const { pulumi, flags } = request;
  const given = new PulumiArguments(flags);
  const needsPlanFile = await hidesDefaultProviders(pulumi);
  let interruption: NodeJS.Signals | undefined;
  const interrupt = (signal: NodeJS.Signals): void => void (interruption ??= signal);
  for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  const folder = new PrivateFolder();
  try {
    const planFile = given.value("save-plan") ?? folder.planFile;
    const own = ["--json", "--non-interactive", "--event-log", folder.eventLog];
    if (needsPlanFile) own.push("--save-plan", planFile);
    const plan = await readPreview(request, flags.toSpliced(given.endOfFlags, 0, ...own), folder);
    if (needsPlanFile && !interruption) await addHiddenProviders(plan, planFile, pulumi, given.value("stack"));
    if (interruption) throw new Interrupted(interruption);
    return plan;
  } finally {
    folder.remove();
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
  }
}

async function readPreview(request: PreviewRequest, flags: readonly string[], folder: PrivateFolder): Promise<Plan> {
  const plan = new Plan();
  plan.isLive = true;
  const [events, digest] = [new EventReader(plan), new DigestReader(plan, true)];
  let unreadable: CouldNotTell | undefined;
  const readEvents = (): void => {
    unreadable ??= told(() => {
      for (const text of folder.newEvents()) events.write(text);
      return undefined;
    });
  };
  const { executable, env } = request.pulumi;
  const { child, ended } = launch({
    executable,
    args: ["preview", ...flags],
    env: environmentFor(env),
    stdio: ["ignore", "pipe", "pipe"],
  });
  const poll = setInterval(() => {
    readEvents();
    request.onProgress(plan);
  }, POLL_MILLISECONDS);

  let stderr = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-KEPT_OF_STDERR)));
  let phase: "before" | "within" | "after" = "before";
  child.stdout?.setEncoding("utf8").on("data", (text: string) => {
    // The engine has logged every step by the time that it prints them.
    readEvents();
    // The CLI prints notices around its JSON, as when it installs a policy pack. If the JSON cannot be read, the plan
    // is still usable without its details.
    const start = phase === "before" ? text.search(/^\{$/m) : 0;
    if (phase === "after" || start < 0) return;
    phase = told(() => digest.write(text.slice(start))) instanceof CouldNotTell ? "after" : "within";
  });
  const { code } = await ended.finally(() => clearInterval(poll));

  readEvents();
  unreadable ??= told(() => void events.end());
  if (code !== 0) {
    if (plan.errors.size === 0 || /^error: /m.test(stderr)) {
      const message = ownError(stderr) || `\`pulumi preview\` ended with exit code ${code}.`;
      plan.addDiagnostic({ severity: "error", message });
    }
  } else if (unreadable) {
    plan.errors.add(`The preview's event log ${unreadable.message}.`);
  } else {
    // A program may log an error that the engine lets pass.
    plan.errors.clear();
  }
  return plan;
}

function environmentFor(env: Environment): Environment {
  // The first enables `--event-log`. The second would make `--json` print events too.
  return { ...env, PULUMI_DEBUG_COMMANDS: "true", PULUMI_ENABLE_STREAMING_JSON_PREVIEW: undefined };
}

/** Standard error from Pulumi's `error:` line on, with any credentials in a backend's URL removed. */
function ownError(stderr: string): string {
  return stderr
    .slice(Math.max(stderr.search(/^error: /m), 0))
    .replace(/(?<=:\/\/)[^\s/]*@|(?<=:\/\/\S*\?)[^\s"']+/g, "…")
    .trim();
}
