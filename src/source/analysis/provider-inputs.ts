import { issuerOfWords } from "../../knowledge/expiring-credentials";
import { isProjectNumber } from "../../knowledge/gcp-projects";
import type { ProviderInput } from "../../model/provider-input";
import { isKubeconfigContent } from "../../providers/kubernetes/kubeconfig";
import { camelCase, fieldsOf } from "../fields";
import type { Fields } from "../language";
import type { Call, Expression } from "../summary";
import { surely } from "../values";
import type { Origins } from "./origins";
import { lastWordOf, stringOf, type Trace } from "./trace";

/** The inputs whose values policies ask about. Following the others would only take time. */
const LOOKED_INTO = /token$|^(kubeconfig|project|assumeRoleWithWebIdentity)$/i;

/** Maps the keys that .NET and Java spell differently to their usual spelling. */
export function usualKey(key: string): string {
  return key === "importId" ? "import" : key === "kubeConfig" ? "kubeconfig" : key;
}

/** What the source shows of a provider's credentials, kubeconfig and project. */
export function providerInputsOf({ given }: Fields, trace: Trace, origins: Origins): Record<string, ProviderInput> {
  const describe = (key: string, value: Expression): ProviderInput => ({
    shape: shapeOf(value, trace, origins),
    keys: fieldsOf(value, trace.evaluator).given.map((inner) => inner.key),
    tokenOf: key === "kubeconfig" ? issuerOfWords(trace.sourcesOf(value).flatMap(wordsOf)) : undefined,
  });
  return Object.fromEntries(
    given
      .filter(({ key }) => LOOKED_INTO.test(key))
      .map(({ key, value }) => [usualKey(key), describe(usualKey(key), value)]),
  );
}

/** The constructions that a `provider` option can stand for. `undefined` unless all of them are known. */
export function providersIn({ given }: Fields, trace: Trace): Call[] | undefined {
  const origins = given.filter(({ key }) => key === "provider").flatMap(({ value }) => trace.originsOf(value));
  const made = origins.filter((origin) => origin.kind === "call").filter((call) => trace.evaluator.resourceOf(call));
  return made.length > 0 && made.length === origins.length ? made : undefined;
}

function shapeOf(value: Expression, trace: Trace, origins: Origins): ProviderInput["shape"] {
  const texts = trace.originsOf(value).map(stringOf);
  if (texts.length > 0 && texts.every((text) => text === "")) return "empty";
  if (texts.length > 0 && texts.every(isProjectNumber)) return "number";
  if (texts.length > 0 && texts.every((text) => text && !isKubeconfigContent(text))) return "path";
  if (surely(trace.evaluator.evaluate(value), ({ kind }) => kind === "output")) return "output";
  return origins.holdsOutput(value) ? "stringified-output" : undefined;
}

/** .NET spells a function as a class with an `Invoke` method. */
function wordsOf(origin: Expression): string[] {
  const owner = origin.kind === "call" && origin.callee.kind === "member" ? [origin.callee.object] : [];
  return [origin, ...owner].map((each) => camelCase(lastWordOf(each)));
}
