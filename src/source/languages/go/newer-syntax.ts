/**
 * `new` with a value as its argument. The grammar accepts only a type there, but renamed to `New` it parses as an
 * ordinary call.
 */
const NEW_WITH_VALUE = /\bnew(?<!\.new)(?=\((?!\s*(?:[*\w.]+\)|\**(?:\[|<-|(?:map|chan|func|struct|interface)\b))))/g;
const NEW_WITH_LITERAL = /\bnew(?<!\.new)(?=\((?:\d|(?:\[\w*\]|map\[[\w.]+\])[\w.*[\]]{1,100}\{(?!\}\))))/g;
const METHOD_TYPE_PARAMETERS = /^(func ?\([^()\n]{1,200}\) ?\w{1,200})\[[^()\n]{1,400}\](?=\()/gm;

/** Respells valid Go that the grammar does not know, and keeps every offset as it was. */
export function respell(text: string): string {
  return text
    .replace(NEW_WITH_VALUE, "New")
    .replace(NEW_WITH_LITERAL, "New")
    .replace(METHOD_TYPE_PARAMETERS, (whole, head: string) => head.padEnd(whole.length));
}
