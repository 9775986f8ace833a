import { relative } from "node:path";
import { CouldNotTell } from "../../src/model/could-not-tell";
import { NO_SOURCE } from "../../src/model/source";
import { discover } from "../../src/project/discover";
import { gather } from "../../src/runner/gather";
import { writeTree } from "../harness/tree";

export type Files = Record<string, string | Buffer>;

/** These tests are about the files around the source, so the source is left unread. */
export const noAnalysis = { analyse: async () => NO_SOURCE };

export const projectFile = (runtime: string, more = "") => `name: app\nruntime: ${runtime}\n${more}`;

/** All of a unit's facts, with the reasons for those that could not be had. */
export async function loadUnit(unit, analyser) {
  const gathered = await gather(unit, new Set(["source", "stacks", "versions"]), analyser);
  if (gathered instanceof CouldNotTell) return { errors: [gathered], notes: [] };
  return { files: gathered.files, errors: gathered.gaps(), notes: gathered.notes() };
}

/** Writes a repository and loads the project in one of its folders. Paths in the result are relative to its root. */
export async function load(files: Files, folder = ".") {
  const root = writeTree({ ".git/HEAD": "", ...files });
  const [unit] = discover([`${root}/${folder}`]).units;
  const loaded = await loadUnit(unit, noAnalysis);
  const place = ({ file, line }) => `${relative(root, file)}:${line}`;
  return {
    ...loaded,
    root,
    place,
    problems: loaded.errors.map(({ message }) => message.slice(root.length + 1)),
    pins: loaded.files?.versions.map(
      (pin) => `${pin.package} ${pin.kind === "upstream" ? "upstream " : ""}${pin.version} ${place(pin.location)}`,
    ),
  };
}
