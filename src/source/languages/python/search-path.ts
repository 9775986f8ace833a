import { basename, dirname, isAbsolute, join } from "node:path";
import type { FileSummary } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { operands } from "./nodes";
import { plainString } from "./strings";

export const CHANGES_SEARCH_PATH =
  /\bpath\s*(\.\s*(append|insert|extend)\b|\+?=.{0,200}sys\.path|\+=|\[:0\])|addsitedir/;
const ADDS = /^(sys\.)?path\.(append|insert|extend)$|\baddsitedir$/;
/** Calls that give the path they are given, or are called on. */
const SAME_PATH = /^(str|fspath|abspath|realpath|normpath|resolve|absolute|as_posix|expanduser)$/;
const MAX_STEPS = 500;

const additions = new WeakMap<FileSummary, readonly string[]>();

/** The folders that a file adds to `sys.path`. A relative path is relative to the working folder. */
export function addedFolders(file: FileSummary | undefined): readonly string[] {
  return (file && additions.get(file)) ?? [];
}

export function noteSearchPath(root: SyntaxNode, file: FileSummary): void {
  if (!file.text.includes("sys") && !file.text.includes("site")) return;
  if (!CHANGES_SEARCH_PATH.test(file.text)) return;
  const variables = new Map<string, SyntaxNode>();
  const added: SyntaxNode[] = [];
  const nodes = [root];
  for (const node of nodes) {
    for (const child of node.children) nodes.push(child);
    const left = node.field("left");
    const right = node.field("right");
    if (node.type === "call" && ADDS.test(node.field("function")?.text ?? "")) {
      added.push(...operands(node.field("arguments")).slice(-1));
    } else if (left && right && /assignment$|^for_statement$/.test(node.type)) {
      if (left.text.startsWith("sys.path"))
        added.push(...(right.type === "binary_operator" ? operands(right) : [right]));
      else if (!variables.has(left.text)) variables.set(left.text, right);
    }
  }
  const folders = added.flatMap((node, position) => {
    const reader = new PathReader(file.path, variables);
    const paths = position < MAX_STEPS ? reader.paths(node) : [];
    if (position === MAX_STEPS || paths.length >= MAX_STEPS) {
      const reason = `adds more than the limit of ${MAX_STEPS} folders to the search path`;
      file.blindSpots.push({ start: node.start, end: node.end, reason });
    }
    return paths;
  });
  additions.set(file, folders);
}

/** Works out the usual ways to spell a path, with `os.path` or `pathlib`. */
class PathReader {
  private steps = 0;

  constructor(
    private readonly file: string,
    private readonly variables: ReadonlyMap<string, SyntaxNode>,
  ) {}

  /** The paths that a node can evaluate to. For a list, these are the paths of its items. */
  paths(node: SyntaxNode | undefined): string[] {
    if (!node || this.steps++ > MAX_STEPS) return [];
    switch (node.type) {
      case "identifier":
        return node.text === "__file__" ? [this.file] : this.paths(this.variables.get(node.text));
      case "string":
        return this.combined(node.children, (a, b) => a + b);
      case "string_content":
        return [node.text];
      case "interpolation":
      case "parenthesized_expression":
      case "list":
      case "tuple":
        return operands(node).flatMap((item) => this.paths(item));
      case "binary_operator":
        return this.combined(operands(node), node.has("/") ? joined : (a, b) => a + b);
      case "attribute":
        return this.attribute(node);
      case "subscript": {
        const levels = Number(node.field("subscript")?.text) + 1;
        const parents = node.field("value");
        if (parents?.field("attribute")?.text !== "parents" || !(levels < MAX_STEPS)) return [];
        return this.paths(parents.field("object")).map((path) => join(path, "../".repeat(levels)));
      }
      case "call":
        return this.call(node);
      default:
        return [];
    }
  }

  private attribute(node: SyntaxNode): string[] {
    const name = node.field("attribute")?.text;
    if (name === "pardir") return [".."];
    if (name === "curdir") return ["."];
    if (name === "sep") return ["/"];
    return name === "parent" ? this.paths(node.field("object")).map((path) => join(path, "..")) : [];
  }

  private call(node: SyntaxNode): string[] {
    const callee = node.field("function");
    const name = (callee?.field("attribute") ?? callee)?.text ?? "";
    const receiver = callee?.field("object");
    const args = operands(node.field("arguments"));
    if (name === "getcwd" || name === "cwd") return ["."];
    if (SAME_PATH.test(name)) return this.paths(args[0] ?? receiver);
    if (name === "dirname") return this.paths(args[0]).map(parentOf);
    if (name === "joinpath" && receiver) return this.combined([receiver, ...args], joined);
    const isJoin = name.endsWith("Path") || (name === "join" && plainString(receiver) === undefined);
    return isJoin ? this.combined(args, joined) : [];
  }

  private combined(nodes: readonly SyntaxNode[], combine: (a: string, b: string) => string): string[] {
    const append = (heads: string[], node: SyntaxNode): string[] => {
      const tails = this.paths(node);
      return heads.flatMap((head) => tails.map((tail) => combine(head, tail))).slice(0, MAX_STEPS);
    };
    return nodes.reduce(append, [""]);
  }
}

function joined(head: string, tail: string): string {
  return isAbsolute(tail) ? tail : join(head, tail);
}

/** `dirname(getcwd())` is above the working folder, which is not known yet. */
function parentOf(path: string): string {
  return /^\.\.?$/.test(basename(path)) ? join(path, "..") : dirname(path);
}
