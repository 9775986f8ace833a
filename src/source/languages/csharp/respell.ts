/** Rewrites what C# 14 added into older syntax of the same length. An extension block is parsed as a class. */
export function respell(text: string): string {
  return text
    .replace(/^#:.*/gm, (directive) => " ".repeat(directive.length))
    .replace(/\?(?=(?:\??\.\w{1,80}|\[[^\][\n]{1,80}\]){1,8} ?(?:[-+|]|\?\?)?=[^=>])(?<=[\w)\]]\?)/g, " ")
    .replace(/\bextension(?=(?:<[\w, ]{1,80}>)?\([^(){};]{1,200}\)\s{0,200}(?:where\b|\{))/g, "class Ext");
}
