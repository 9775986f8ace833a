import { createReadStream } from "node:fs";
import { describeSystemError, InputError } from "../../files/input-error";
import { encodingOf } from "../../files/text";
import { CouldNotTell } from "../../model/could-not-tell";
import { DigestReader, EventReader, type PlanReader } from "./formats";
import { Plan } from "./plan";

const WANTED = "`why` reads what `pulumi preview --json` prints, or what `--event-log` writes";

/** Reads a saved event log or `preview --json`, from a file or with `-` from standard input. Throws an InputError. */
export async function readSavedPlan(file: string): Promise<Plan> {
  const plan = new Plan();
  try {
    let reader: PlanReader | undefined;
    let start = "";
    for await (const text of textOf(file === "-" ? process.stdin : createReadStream(file))) {
      if (reader) reader.write(text);
      else if ((start += text).trimStart().length > 100) (reader = readerFor(start, plan)).write(start);
    }
    if (!reader) (reader = readerFor(start, plan)).write(start);
    reader.end();
    if (plan.resourcesSeen + plan.errors.size === 0) throw new CouldNotTell("holds no step of a preview");
    return plan;
  } catch (error) {
    if (!(error instanceof CouldNotTell) && !(error as NodeJS.ErrnoException).syscall) throw error;
    throw new InputError(file === "-" ? "standard input" : file, describeSystemError(error));
  }
}

/** PowerShell's `>` writes UTF-16. */
async function* textOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    yield decoder.decode(chunk, { stream: true });
  }
}

/** The first key tells the format, so that a foreign file is refused at once, however large. */
function readerFor(start: string, plan: Plan): PlanReader {
  if (start.trim() === "") throw new CouldNotTell("is empty. Did the preview fail before it began?");
  const key = /^\s*\{\s*"(\w+)"/.exec(start)?.[1] ?? "";
  if (/^(?:sequence|timestamp|\w+Event)$/.test(key)) return new EventReader(plan);
  if (/^(?:config|steps|diagnostics|duration|changeSummary)$/.test(key)) return new DigestReader(plan);
  throw new CouldNotTell(`${describeForeign(start.trim(), key)}. ${WANTED}`);
}

function describeForeign(start: string, key: string): string {
  if (/^\{\s*"version":\s*\d+,\s*"(?:deployment|checkpoint|features)"/.test(start)) return "is a stack's state";
  if (key === "manifest") return "is an update plan from `--save-plan`";
  if (start.startsWith("Previewing ")) return "is a preview's text";
  if (/^\{\s*(?:"\w*)?$/.test(start)) return "is cut off at its start";
  return /^[{[]/.test(start) ? "is JSON of another kind" : "does not start with JSON";
}
