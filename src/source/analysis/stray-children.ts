import { isSameForEveryProvider } from "../../knowledge/fixed-lookups";
import type { Construction, StrayChild } from "../../model/source";
import type { Evaluator } from "../language";
import { type Call, type FunctionSummary, type Expression, lastName } from "../summary";
import type { Value } from "../values";
import { callsNamed } from "./calls";
import { Components } from "./components";
import { labelOf } from "./describe";
import { invokeOf, literalsOf, mayBeInvoke } from "./invokes";
import type { AnalysedProgram } from "./program";

/** Keys and parameters by which a parent or a provider can travel. */
const CARRIER = /parent|provider|opts|options|transform|^\*\*$/i;
const MAX_DEPTH = 4;

type Child = Omit<StrayChild, "language" | "component" | "canNameComponent" | "helper">;

/**
 * The resources and lookups in components that have no parent and no provider. Those with uncertain options are not
 * reported.
 */
export function strayChildren(program: AnalysedProgram): StrayChild[] {
  const components = new Components(program.evaluator, program.index, program.files);
  if (!program.functions.some((code) => components.constructedBy(code) !== undefined)) return [];
  const children: StrayChild[] = [];
  const add = ({ owner }: Call, child: Child | undefined): void => {
    const place = child && components.placeOf(owner);
    if (child && place) children.push({ ...child, ...place, language: owner.file.language });
  };
  for (const [call, made] of program.constructions) add(call, strayResource(call, made, program, components));
  for (const call of callsNamed(program.files, mayBeInvoke)) {
    if (program.counts(call.owner) && !program.constructions.has(call)) add(call, strayInvoke(call, program));
  }
  return children;
}

function strayResource(
  call: Call,
  made: Construction,
  { evaluator, transforms }: AnalysedProgram,
  components: Components,
): Child | undefined {
  const { kind, label, name, location, className } = made;
  if (kind === "provider" || (kind === "resource" && !made.usesDefaultProvider)) return undefined;
  const child = { kind, label, name, location, className, package: made.package };
  if (kind === "resource") return child;
  if (transforms.mayGiveProvider(made.package)) return undefined;
  // SDKs differ in where a read takes its options, and the program's own classes take them where they like.
  if (kind === "read") {
    const mayDiffer = made.package && !isSameForEveryProvider(made.package, className, literalsOf(call, evaluator));
    return mayDiffer && !mayHaveOptions(call, 2, evaluator) ? child : undefined;
  }
  const isComponent = (callee: Value): boolean =>
    callee.kind === "class"
      ? components.isComponent(callee)
      : callee.kind === "function" && components.constructedBy(callee) !== undefined;
  if (!evaluator.evaluate(call.callee).every(isComponent) || mayHaveOptions(call, 1, evaluator)) return undefined;
  return { ...child, takesNoOptions: !evaluator.functionsRunBy(call).some(mayTakeOptions) };
}

function mayTakeOptions({ file, start, end }: FunctionSummary): boolean {
  return /opts|options|kwargs|ResourceOption/i.test(file.text.slice(start, end));
}

function strayInvoke(call: Call, { evaluator, workspace, transforms }: AnalysedProgram): Child | undefined {
  const invoke = invokeOf(call, evaluator);
  if (!invoke || mayHaveOptions(call, 0, evaluator) || transforms.mayGiveProvider(invoke.package)) return undefined;
  if (isSameForEveryProvider(invoke.package, invoke.name, literalsOf(call, evaluator))) return undefined;
  return {
    kind: "invoke",
    label: labelOf(call, call.owner),
    className: invoke.name,
    package: invoke.package,
    location: workspace.file(call.owner.file.path).locate(call, call.statement),
  };
}

/** Whether any argument past the first few could bring a parent or a provider. */
function mayHaveOptions({ args, named, spread }: Call, skipped: number, evaluator: Evaluator): boolean {
  const rest = args.slice(evaluator.language.leadingArguments + skipped);
  return (
    spread ||
    rest.some((argument) => mayCarry(argument, evaluator, 0)) ||
    named.some(({ key, value }) => fieldMayCarry(key, value, evaluator))
  );
}

function mayCarry(argument: Expression, evaluator: Evaluator, depth: number): boolean {
  if (depth > MAX_DEPTH) return true;
  return evaluator.evaluate(argument).some((value) => {
    if (value.kind === "list") return value.items.some((item) => mayCarry(item, evaluator, depth + 1));
    if (value.kind !== "record") return !["literal", "text", "output"].includes(value.kind);
    return (
      (argument.kind !== "record" && value.touched) ||
      value.fields.some((field) => fieldMayCarry(field.key, field.value, evaluator)) ||
      value.spreads.some((spread) => mayCarry(spread, evaluator, depth + 1))
    );
  });
}

function fieldMayCarry(key: string, value: Expression, evaluator: Evaluator): boolean {
  const mayBeOne = CARRIER.test(key) || CARRIER.test(lastName(value) ?? "");
  const isSelf = (each: Value): boolean => each.kind === "object" && each.orSubclass === true;
  return evaluator.evaluate(value).some((each) => (mayBeOne ? each.kind !== "literal" : isSelf(each)));
}
