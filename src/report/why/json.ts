import type { AffectedResource, Explanation } from "../../model/explanation";
import { lines } from "../../model/text";
import { printableJson } from "../terminal";

const FORMAT_VERSION = 1;

/** Every field here is public. */
export function render({ causes, notes, errors }: Explanation): string {
  return printableJson({
    version: FORMAT_VERSION,
    errors: errors.map((message) => ({ message })),
    causes: causes.map(({ kind, urn, keys, headline, advice, certain, resources }) => {
      return { kind, urn, keys, message: lines(headline, ...advice), certain, resources: resources.map(describe) };
    }),
    ...(notes.length > 0 && { notes: notes.map((message) => ({ message })) }),
  });
}

function describe(resource: AffectedResource): object {
  const { urn, op, holdsData, file, line, through, alias, isRetained, isProtected, isAllowed } = resource;
  const marks = {
    retained: isRetained || undefined,
    protected: isProtected || undefined,
    allowed: isAllowed || undefined,
  };
  return { urn, op, holdsData, file, line, through, alias, ...marks };
}
