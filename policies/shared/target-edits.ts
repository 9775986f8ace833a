import type { ConfigEdit } from "../../src/model/config-edit";
import type { Location } from "../../src/model/location";
import { configKey, type Difference, type Place } from "../../src/model/place";
import type { StackConfig } from "../../src/model/project";
import { UNKNOWN } from "../../src/model/resource";
import { ALL_TARGETS } from "../../src/providers";
import { inputsOf, type Target } from "../../src/providers/target";
import { comparePlaces, providerPlace } from "../../src/providers/places";

/** A target that was set, and now points elsewhere (`move`), may do so (`doubt`), or else is no longer set. */
export interface TargetEdit extends Difference {
  readonly target: Target;
  readonly key: string;
  readonly location: Location;
}

export function targetEditsIn(edit: ConfigEdit): TargetEdit[] {
  return ALL_TARGETS.flatMap((target) => editOf(target, edit) ?? []);
}

function editOf(target: Target, edit: ConfigEdit): TargetEdit | undefined {
  const key = changedKeyOf(target, edit);
  if (key === undefined || edit.after.disablesDefaultProvider(target.package)) return undefined;
  const [before, after] = [placeIn(edit.before, target), placeIn(edit.after, target)];
  // Removing the pinned account unpins the target, even if a profile is still set.
  const isWeaker =
    !edit.after.has(key) && !after.encrypted && !after.marks.some(({ kind }) => kind === before.marks[0]?.kind);
  const isUnpinned = !after.isSet || (key === configKey(target) && isWeaker);
  const move = isUnpinned ? undefined : comparePlaces(before, after);
  if (!before.isSet || move === "same") return undefined;

  const location = edit.changed.get(key) ?? edit.location;
  const found = { target, key, location, before, after };
  // ESC's values win over the project's, and only the stack file's own win over ESC's.
  const isLeftToEsc = edit.stack?.usesEnvironment && (isUnpinned || location.file !== edit.stack.location.file);
  if (isLeftToEsc) return { ...found, doubt: "ESC may set it" };
  if (isUnpinned || move) return { ...found, move };
  return { ...found, doubt: (before.encrypted ?? after.encrypted) ? "it is secure" : "files do not show enough" };
}

function placeIn(config: StackConfig, target: Target): Place {
  const place = providerPlace(target, { props: config.placeInputs(target.package) });
  return place === UNKNOWN ? { marks: [], isSet: true } : place;
}

function changedKeyOf(target: Target, { changed }: ConfigEdit): string | undefined {
  const keys = inputsOf(target).map((key) => configKey({ package: target.package, key }));
  return keys.find((key) => changed.has(key));
}
