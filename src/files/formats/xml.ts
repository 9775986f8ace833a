import type { XmlElement, XmlError } from "@rgrove/parse-xml";
import type { Location } from "../../model/location";
import { InputError } from "../input-error";
import { xml } from "../lazy-modules";
import { LIMITS } from "../limits";
import { TextFile, TOO_DEEP } from "./document";

/** An XML element. Its names are in lower case and have no prefix, since MSBuild ignores case. */
export interface Element {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly Element[];
  /** The text of an element that has no children. */
  readonly text: string;
  /** The location of the first `needle` after the element's start. */
  find(needle: string): Location;
}

/** The root element, or `undefined` for an empty file. */
export function readXml(file: string): Element | undefined {
  const source = TextFile.read(file, LIMITS.configBytes);
  const root = source.text.trim() === "" ? null : parse(source);
  return root ? convert(root, source, 1) : undefined;
}

/** The elements at a path of names below `parent`. */
export function elementsAt(parent: Element | undefined, ...path: string[]): Element[] {
  const step = (elements: Element[], name: string): Element[] =>
    elements.flatMap((element) => element.children.filter((child) => child.name === name));
  return path.reduce(step, parent ? [parent] : []);
}

function parse(source: TextFile): XmlElement | null {
  try {
    return xml().parseXml(source.text, { includeOffsets: true, ignoreUndefinedEntities: true }).root;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError(source.file, TOO_DEEP);
    const { message, line } = error as XmlError;
    // The rest of the parser's message is cut, since it quotes the file.
    const cause = message.replace(/(?: for element | \(line |: |\n).*/s, "").replace(/^[A-Z](?=[a-z])/, lowerCase);
    throw new InputError(source.file, `is not valid XML: ${cause}`, line);
  }
}

function convert(element: XmlElement, source: TextFile, level: number): Element {
  if (level > LIMITS.dataNesting) throw source.error(TOO_DEEP, element.start);
  const children = element.children.filter((child): child is XmlElement => child.type === "element");
  return {
    name: lowerCase(element.name.replace(/^[^:]*:/, "")),
    attributes: new Map(Object.entries(element.attributes).map(([name, value]) => [lowerCase(name), value.trim()])),
    children: children.map((child) => convert(child, source, level + 1)),
    text: children.length === 0 ? element.text.trim() : "",
    find: (needle) => source.find(needle, element.start),
  };
}

function lowerCase(text: string): string {
  return text.toLowerCase();
}
