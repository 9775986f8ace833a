import { fits } from "../../callees";
import type { Evaluator } from "../../language";
import type { Call, Expression } from "../../summary";
import { isFunction, surely } from "../../values";
import type { Libraries } from "../class-based/guesses";

export const LIBRARIES: Libraries = {
  plain:
    /^System(\.(Collections(\..*)?|Linq|IO|Text(\.(Json(\..*)?|RegularExpressions))?|Threading(\.Tasks)?|Net(\.Http)?|Globalization))?$/,
  classes: new RegExp(
    "^(Uri|Guid|Version|Regex|String|Decimal|Random|Type|Task|Thread|Mutex|Semaphore|Barrier|Lazy|Tuple|Stack|Hashtable|" +
      "File|Directory|Path|Environment|Match|Range|Index|Rune|Authorization|Action|Func|Predicate|Converter|Comparison|Urn|Time(Span|Only))$|" +
      "^(I[A-Z][a-z]|Date|Json|Http|IP[AEN]|Dns|Web(Proxy|Client)|Cookie|Memory|Concurrent|System|Cancellation|Weak|Spin)|" +
      "(Info|Reader|Writer|Content|Attribute|Credential|Comparer|Encoding|Fallback|Stream|Watcher|Source|Slim|Handler?|" +
      "Timer|Event|Calendar|Array|List|Hook|Options)$",
  ),
  known:
    /^(System|Microsoft|Newtonsoft|Amazon|Azure|Google|k8s|YamlDotNet|Serilog|NLog|Humanizer|Scriban|Dapper|Npgsql|Polly|Xunit|NUnit|Moq|FluentAssertions|Pulumi\.(Automation|Testing|Utilities|Serialization))(\.|$)/,
};

export function applyCallback(call: Call, evaluator: Evaluator): Expression | undefined {
  const { callee, args, named } = call;
  if (callee.kind !== "member" || callee.name !== "Apply" || args.length + named.length !== 1) return undefined;
  const callback = args[0] ?? named[0]?.value;
  if (!callback) return undefined;
  const own = evaluator.evaluate(callee).filter((value) => value.kind === "function" && fits(value, call));
  if (own.length === 0) return callback;

  // The program declares its own `Apply`. Output's `Apply` can still win, if the callback takes one value.
  const functions = evaluator.evaluate(callback).filter(isFunction);
  if (functions.length === 0 || functions.some((each) => each.kind === "function" && each.parameters.length > 1)) {
    return undefined;
  }
  if (surely(evaluator.evaluate(callee.object), ({ kind }) => kind === "output")) return callback;
  const takesFunction = own.some(
    (each) =>
      each.kind === "function" &&
      (each.parameters[0]?.index !== -1 || /\b(Func|Action)\b/.test(each.file.text.slice(each.start, each.end))),
  );
  return takesFunction ? undefined : callback;
}
