import { isDeepStrictEqual } from "node:util";
import { holdsData } from "../../knowledge/data-types";
import { addTo, cached } from "../../model/collections";
import { type Properties, ROOT_STACK_TYPE, UNKNOWN } from "../../model/resource";
import { nameInUrn, providerPackage, typesInUrn } from "../../model/urn";
import { holds } from "../../model/values";
import { digestOf } from "../../state/digest";
import { objectsOf } from "../../state/objects";
import { changesIn } from "./changes";
import { type Details, type EngineState, type EngineStep, inputsOf, type Step, UNKNOWN_VALUE } from "./step";

const KEPT_OF_STDERR = 40;

/** What the engine plans, gathered from an event log, from `preview --json`, or from both of one run. */
export class Plan {
  /** In the engine's order, so a resource comes after those that it depends on. */
  readonly steps = new Map<string, Step>();
  /** Old resources that an earlier update replaced and did not get to delete. Their URNs may have a step too. */
  readonly leftOver: Step[] = [];
  /** By URN: each provider's inputs in state, and in this run. A plan need not show either. */
  readonly oldProviders = new Map<string, Properties>();
  readonly newProviders = new Map<string, Properties>();
  /** For each provider that changed, by URN: the settings that the engine names, if any. They may be secrets. */
  readonly changedSettings = new Map<string, readonly string[]>();
  /** The resources that a refresh did not find. */
  readonly missing = new Set<string>();
  /** The resources whose planned replacement the update will refuse, because they still have an `import` option. */
  readonly keptImports = new Set<string>();
  readonly errors = new Set<string>();
  /** The last messages that the program and the plugins wrote to standard error. */
  readonly stderr: string[] = [];
  /** The stack's config, with `ENCRYPTED` for each secret. */
  config: Properties = {};
  /** The root stack's URN. */
  root?: string;
  isDestroy = false;
  /** Whether any resource is created, updated or replaced. If none is, the preview knows every output. */
  hasUnknowns = false;
  /** Whether `why` ran the preview itself, so that the plan has all that this CLI can show. */
  isLive = false;
  resourcesSeen = 0;

  /** The resources that this plan deletes before replacing them. Its later steps mark them as `pendingReplacement`. */
  private readonly deletedFirst = new Set<string>();
  private readonly imported = new Set<string>();
  /** By type and ID: the deployed resources that hold data and manage that object. There should be just one. */
  private readonly owners = new Map<string, string[]>();
  /** Interns the strings that most steps repeat, to save memory. */
  private readonly share = cached((text: string | undefined) => text);

  add(step: EngineStep): void {
    const { op, urn, oldState, newState } = step;
    const type = typesInUrn(urn).split("$").at(-1) ?? "";
    if (/^(?:same|create|update|replace|delete|read|import)$/.test(op)) this.resourcesSeen++;
    if (type === ROOT_STACK_TYPE) {
      this.root = urn;
      this.isDestroy ||= op === "delete";
      return;
    }
    if (providerPackage({ type }) !== undefined) this.addProvider(step);
    else if ((newState?.custom && /^(?:create|update|replace|import)$/.test(op)) || op === "read")
      this.hasUnknowns = true;
    // Pulumi never deletes a resource that it only read.
    if (oldState?.external) return;

    if (oldState?.id && holdsData(type)) addTo(this.owners, `${type} ${oldState.id}`, urn);

    const known = this.steps.get(urn);
    switch (op) {
      case "create":
        // `preview --json` writes a resource that a refresh did not find as deleted.
        if (known?.op === "delete") this.missing.add(urn);
        this.steps.set(urn, this.reduce(step, type, op));
        break;
      case "import-replacement":
        this.imported.add(urn);
        if (known) known.isImported = true;
        break;
      case "replace":
      case "create-replacement":
        // A resource that is deleted ahead of its dependency has its reasons only on the second of these steps.
        if (!known?.changes.length) this.steps.set(urn, this.reduce(step, type, "replace"));
        break;
      case "delete":
      case "delete-replaced":
        if (!oldState?.delete) {
          if (op === "delete") this.steps.set(urn, this.reduce(step, type, op));
          else this.deletedFirst.add(urn);
        } else if (known?.op !== "replace") {
          this.leftOver.push({ ...this.reduce(step, type, "delete"), isLeftOver: true });
        }
    }
  }

  /** Adds what a step of `preview --json` shows beyond its event. */
  addDetails({ op, urn, oldState, newState }: EngineStep): void {
    const step = this.steps.get(urn);
    if (step?.op !== op) return;
    step.details = {
      position: this.share(positionOf(newState ?? oldState)),
      dependencies: Object.fromEntries(
        Object.entries(newState?.propertyDependencies ?? {}).filter(([, urns]) => urns?.length),
      ),
      isPending: oldState?.pendingReplacement === true && !this.deletedFirst.has(urn),
      trigger: triggerOf(oldState, newState),
      replaceOnChanges: newState?.replaceOnChanges ?? [],
      tiedTo: [...(newState?.replaceWith ?? []), ...(newState?.deletedWith ? [newState.deletedWith] : [])],
    } satisfies Details;
    // `preview --json` leaves out the import itself. Only an import gives a replacement its ID in a preview.
    if (op === "replace" && step.changes.length === 0 && !step.isNowRead && isImport(oldState, newState)) {
      step.isImported = true;
    }
  }

  /** The URNs that manage the same object as a step's resource, its own included. */
  ownersOf({ urn, type, oldId }: Step): readonly string[] {
    return this.owners.get(`${type} ${oldId}`) ?? [urn];
  }

  setConfig(config: unknown): void {
    this.config = inputsOf({ inputs: config });
  }

  addDiagnostic({ severity, message, urn }: Properties): void {
    if (typeof message !== "string") return;
    if (severity === "warning" && message.includes("previously-imported resources")) this.keptImports.add(String(urn));
    if (severity !== "error" && severity !== "info#err") return;
    const text = message.replace(/<\{%.*?%\}>/g, "").trimEnd();
    if (severity === "error") this.errors.add(text.replace(/^error: /, ""));
    else if (this.stderr.push(text) > KEPT_OF_STDERR) this.stderr.shift();
  }

  private addProvider({ op, urn, oldState, newState, diffReasons }: EngineStep): void {
    if (op === "update" || op === "replace") this.changedSettings.set(urn, diffReasons ?? []);
    if (oldState) this.oldProviders.set(oldState.urn ?? urn, inputsOf(oldState));
    if (newState && op !== "refresh") this.newProviders.set(urn, inputsOf(newState));
  }

  private reduce(step: EngineStep, type: string, op: Step["op"]): Step {
    const { urn, oldState, newState } = step;
    const [before, after] = [inputsOf(oldState), inputsOf(newState)];
    const state = newState ?? oldState;
    const props = op === "create" ? after : before;
    return {
      urn,
      type: this.share(type) ?? type,
      op,
      isCustom: (oldState ?? newState)?.custom === true,
      oldId: oldState?.id,
      parent: this.share(state?.parent),
      oldProvider: this.share(oldState?.provider || undefined),
      newProvider: this.share(newState?.provider || undefined),
      isRetained: oldState?.retainOnDelete === true,
      isProtected: oldState?.protect === true && state?.protect === true,
      changes: op === "replace" ? changesIn(step, before, after) : [],
      unknownKeys: Object.keys(after).filter((key) => holds(after[key], UNKNOWN)),
      digest: op === "replace" ? undefined : digestOf(nameInUrn(urn), props),
      objects: op === "replace" ? undefined : objectsOf({ type, props }),
      isImported: this.imported.has(urn),
      isNowRead: newState?.external,
      isTainted: oldState?.taint,
      isImmutable: after.immutable === true,
    };
  }
}

/** The nearest place in the user's own code. A component from a package makes its children in the package. */
function positionOf(state: EngineState | null | undefined): string | undefined {
  const positions = [state?.sourcePosition, ...(state?.stackTrace ?? []).map((frame) => frame.sourcePosition)];
  return positions.find((position) => position && !/\/(?:node_modules|site-packages|pkg\/mod)\//.test(position));
}

function triggerOf(oldState: EngineStep["oldState"], newState: EngineStep["newState"]): Details["trigger"] {
  const [before, after] = [oldState?.replacementTrigger ?? null, newState?.replacementTrigger ?? null];
  if (holds(inputsOf({ inputs: { after } }), UNKNOWN)) return "unknown";
  return before !== null && after !== null && !isDeepStrictEqual(before, after) ? "changed" : undefined;
}

function isImport(oldState: EngineStep["oldState"], newState: EngineStep["newState"]): boolean {
  const id = newState?.importID ?? newState?.id;
  return Boolean(id) && id !== UNKNOWN_VALUE && id !== (oldState?.importID ?? oldState?.id);
}
