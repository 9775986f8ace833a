import { resourcesMayNameTarget } from "../../knowledge/gcp-projects";
import { cached } from "../../model/collections";
import type { Location, RelatedLocation } from "../../model/location";
import { type Construction, type CreatingApply, HIDDEN_NAME, type Keys } from "../../model/source";
import type { Evaluator, Fields, ResourceClass } from "../language";
import { shownName } from "../literal-names";
import { type Call, calleeName, type Expression, type FunctionSummary, type Member, type Name } from "../summary";
import type { Span } from "../syntax";
import type { SourceWorkspace } from "../workspace";
import type { ApplySite } from "./calls";
import { literalKey } from "./containers";
import type { Creation } from "./creation";
import { decisionsOf } from "./decisions";
import { isImportSwitched } from "./import-switch";
import type { InheritedProviders } from "./inherited-providers";
import { inputsOnEachBranch } from "./input-branches";
import type { Origins } from "./origins";
import { isKnownInPreview } from "./provenance";
import { providerInputsOf, providersIn, usualKey } from "./provider-inputs";
import type { Trace } from "./trace";
import type { Transforms } from "./transforms";

/** Of a longer call path, only the start and the end are shown. */
const MAX_WAY = 12;
const MAX_LABEL = 80;
const COMMENTED = /^[^]*(?:\/\/|#).*\n/;
const CUT_OR_COMMENTED = /^(?:[^]*(?:\/\/|#))?.*\n/;

/** Turns what the analysis found into facts for policies. */
export class Describer {
  constructor(
    private readonly evaluator: Evaluator,
    private readonly origins: Origins,
    private readonly workspace: SourceWorkspace,
    private readonly trace: Trace,
    private readonly transforms: Transforms,
    private readonly inherited: InheritedProviders,
  ) {}

  construction(call: Call, resource: ResourceClass, reachable: boolean): Construction {
    const { name, inputs, options } = this.evaluator.language.partsOf(call, resource, this.evaluator);
    const location = this.locate(call, call);
    const origin = name && this.originOf(name, call);
    const imported = options.given.find(({ key }) => key === "import" || key === "importId");
    // Options may be written in another file, and then the span is not an offset in this file.
    const isHere = imported && /import/i.test(call.owner.file.text.slice(imported.start, imported.end));
    const use = this.transforms.providerUseOf(call, resource, options);
    const providers = resourcesMayNameTarget(resource.package) ? providersIn(options, this.trace) : undefined;
    return {
      kind: resource.kind,
      package: resource.package,
      possiblePackages: resource.possiblePackages,
      className: resource.className,
      language: call.owner.file.language,
      location,
      label: labelOf(call, call.owner),
      name: literalKey(name, this.evaluator),
      nameFrom: origin && { origin, location: this.locateName(call, name) },
      inputs: keysOf(inputs),
      options: keysOf(options),
      importOption: imported && (isHere ? this.locate(call, imported) : location),
      importIsSwitched: imported && isImportSwitched(call, imported.value, this.trace),
      providerInputs: resource.kind === "provider" ? providerInputsOf(inputs, this.trace, this.origins) : undefined,
      inputsOnEachBranch: resource.kind === "provider" ? inputsOnEachBranch(call, this.trace) : undefined,
      providerAt: providers?.map((provider) => this.locate(provider, provider)),
      reachable,
      usesDefaultProvider: use.effect === "leaves",
      inheritsDefaultProvider: (pulumiPackage) =>
        resource.kind === "resource" &&
        !this.transforms.mayGiveProvider(pulumiPackage) &&
        !this.inherited.mayGetProvider(call),
      undecidedBy: use.effect === "unsure" ? this.locate(use.at, use.at) : undefined,
    };
  }

  creatingApply({ call, callback }: ApplySite, creation: Creation): CreatingApply {
    const method = calleeName(call) ?? "apply";
    const start = call.callee.kind === "member" || call.callee.kind === "name" ? call.callee.start : call.start;
    const { name } = this.evaluator.language.partsOf(creation.call, creation.resource, this.evaluator);
    const created = {
      label: labelOf(creation.call, creation.call.owner),
      kind: creation.resource.kind,
      name: literalKey(name, this.evaluator),
      location: this.locate(creation.call, creation.call),
    };
    return {
      language: call.owner.file.language,
      location: this.locate(call, { start, end: start + method.length }),
      method,
      within: nameAround(call.owner),
      created,
      creates: creation.all.map(({ call: made, resource }) => ({
        label: labelOf(made, made.owner),
        name: literalKey(this.evaluator.language.partsOf(made, resource, this.evaluator).name, this.evaluator),
      })),
      way: [...this.wayOf(creation), { ...created.location, message: "created here" }],
      ...decisionsOf({ call, callback }, creation, this.evaluator, this.origins),
      helper: creation.visits.map(({ step }) => step && shownName(step.into.function)).find(Boolean),
      isNested: this.origins.isInCallback(call.owner),
      valueIsKnown: this.trace
        .operandsOf(call)
        .every((each) => each === callback || isKnownInPreview(each, this.trace)),
    };
  }

  private wayOf({ steps }: Creation): RelatedLocation[] {
    // An inline callback is left out, since the next step shows the same code.
    const shown = steps.filter(({ from, into }) => into.function.name !== undefined || into.function.parent !== from);
    const skipped = shown.length - MAX_WAY;
    const kept = skipped > 0 ? [...shown.slice(0, MAX_WAY / 2), ...shown.slice(-MAX_WAY / 2)] : shown;
    return kept.map(({ at, from, into }, position) => {
      const span = spanOf(at);
      const name = shownName(into.function) ?? (isNamedByString(at, from) ? HIDDEN_NAME : labelOf(span, from));
      const gap = skipped > 0 && position === MAX_WAY / 2 ? `after ${skipped} more calls, ` : "";
      return { ...this.workspace.file(from.file.path).locate(span), message: `${gap}calls ${name}` };
    });
  }

  private originOf(name: Expression, { owner }: Call): NonNullable<Construction["nameFrom"]>["origin"] | undefined {
    if (name.kind === "literal") return undefined;
    if (this.origins.holdsOutput(name)) return "stringified-output";
    return this.origins.isInCallback(owner) && this.origins.usesApplyValue(name) ? "apply-value" : undefined;
  }

  private locateName(call: Call, name: Expression): Location {
    const span = name.kind === "name" || name.kind === "member" ? wordOf(name) : name.kind === "text" ? name : call;
    return this.locate(call, span);
  }

  private locate({ owner, statement }: Call, span: Span): Location {
    return this.workspace.file(owner.file.path).locate(span, statement);
  }
}

function keysOf({ given, complete }: Fields): Keys {
  return { given: given.map(({ key }) => usualKey(key)), complete };
}

function spanOf(at: Call | Member): Span {
  const word = at.kind === "member" ? at : at.callee.kind === "member" ? at.callee : undefined;
  return word ? wordOf(word) : (at as Call);
}

function wordOf({ start, name }: Name | Member): Span {
  return { start, end: start + name.length };
}

/** Whether a member is named by a string, as in `handlers["create"]` and `getattr(handlers, "create")`. */
function isNamedByString(at: Call | Member, { file: { text } }: FunctionSummary): boolean {
  const word = at.kind === "member" ? at : at.callee;
  if (word.kind !== "member") return false;
  return !text.startsWith(word.name, word.start) || /["'`]/.test(text.slice(word.start - 1, word.start + 1));
}

/**
 * A callee as the source spells it, but only its trailing dotted name, since arguments earlier in a chain could be
 * secret.
 */
export function labelOf({ start, end, label }: Span & Pick<Call, "label">, { file }: FunctionSummary): string {
  if (label) return label;
  const callee = file.text.slice(Math.max(start, end - MAX_LABEL), end);
  // A line of a chain may end in a comment, and the slice may start in the middle of a comment.
  return plainEndOf(callee.replace(end - start > MAX_LABEL ? CUT_OR_COMMENTED : COMMENTED, ""));
}

const plainEndOf = cached((callee: string): string => {
  const text = callee.replace(/\s*\.\s*/g, ".").replace(/<[^()]*>$/, "");
  return /[\p{L}_$][\p{L}\p{N}_$.]*$/u.exec(text)?.[0] ?? "resource";
});

function nameAround(code: FunctionSummary): string | undefined {
  let named: FunctionSummary | undefined = code;
  while (named && named.name === undefined) named = named.parent;
  const parts = [code.owner && shownName(code.owner), named && shownName(named)].filter((part) => part !== undefined);
  return parts.length > 0 ? [...new Set(parts)].join(".") : undefined;
}
