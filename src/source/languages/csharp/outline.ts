import { captures, extensionKey, type Outline } from "../class-based/compilation";

// Text searches that need no parse. Each may give a false positive, which costs only a parse.

const NAMESPACE = /\bnamespace\s+([\p{L}\p{N}_.@]+)/gu;
const TYPE = /\b(?:class|struct|record|interface|enum)\s+(?=([\p{L}\p{N}_]+))/gu;
const EXTENSION = /\b(\w+)\s{0,80}(?:<[\w\s,]{1,80}>)?\(\s{0,200}(?:\[[^\]]{1,80}\]\s*)?(?:ref |in )?this\s+[\w(]/g;
/** The end of `EXTENSION`, which is far quicker to rule out. */
const THIS_PARAMETER = /this\s+[\w(]/;
const EXTENSION_BLOCK = /\bextension ?[(<]/;
const METHOD = /\b([A-Z]\w*)[(<]/g;
/** More namespaces than this in one file are not taken to be nested in each other. */
const MAX_NESTED = 8;

const STARTS_PROGRAM = /\bMain\s*\(|\bDeployment\s*\.\s*RunAsync\b|\bModuleInitializer\b/;
const PREAMBLE = /\s+|\/\/.*|\/\*[^]*?(?:\*\/|$)|#.*|(?:global |extern alias |using )[\w\s.=:<>,]+;/y;
const DECLARATION =
  /^(namespace|public|internal|static|sealed|abstract|partial|file|class|record|struct|interface|enum)\b|^\[|^$/;

export function outlineOf(text: string): Outline {
  const written = [...new Set(captures(text, NAMESPACE))];
  const nested = written.slice(0, MAX_NESTED).flatMap((inner, index, all) => {
    const outers = all.slice(0, index);
    return [...outers.map((outer) => `${outer}.${inner}`), [...outers, inner].join(".")];
  });
  const pattern = EXTENSION_BLOCK.test(text) ? METHOD : THIS_PARAMETER.test(text) && EXTENSION;
  const extensions = pattern ? captures(text, pattern).map(extensionKey) : [];
  const isAllInNamespace = /^namespace\b/.test(firstCode(text)) && !/^(?:\w+ ){0,4}class\b/m.test(text);
  const isFileScoped = /^namespace\s+[\w.]+\s*;/.test(firstCode(text));
  return {
    namespaces: new Set([...written, ...nested, ...(isAllInNamespace || isFileScoped ? [] : [""])]),
    names: new Set([...captures(text, TYPE), ...extensions]),
  };
}

export function hasGlobalUsings(text: string): boolean {
  return /\bglobal\s+using\b/.test(text);
}

/** Whether a file has `Main`, top-level statements, or other code that runs though nothing names it. */
export function startsProgram(text: string): boolean {
  return STARTS_PROGRAM.test(text) || !DECLARATION.test(firstCode(text));
}

/** Whether a file may make instances of classes that it does not name. */
export function usesReflection(text: string): boolean {
  return /\.(GetTypes|GetExportedTypes|DefinedTypes|ExportedTypes|Scan)\b|\bType\.GetType\(|FromAssembl/.test(text);
}

/** The start of what follows the comments and usings. */
function firstCode(text: string): string {
  let position = (PREAMBLE.lastIndex = 0);
  while (PREAMBLE.test(text)) position = PREAMBLE.lastIndex;
  return text.slice(position, position + 300);
}
