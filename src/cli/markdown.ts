import type { Paint } from "../report/terminal";

// Only for this package's own policy pages, which keep to headings, paragraphs, lists, tables and fenced code.

const LIST_ITEM = /^\s*(?:[-*]|\d+\.) /;

export function renderMarkdown(page: string, width: number, paint: Paint): string {
  // Splitting on a pattern with one group leaves prose at the even places and code at the odd ones.
  const blocks = page.split(/^ *```.*\n([^]*?)^ *```$/m).flatMap((part, index) => {
    if (index % 2 === 1) return part.trimEnd().replace(/^.+$/gm, (line) => `    ${paint("cyan", line)}`);
    const paragraphs = part.replace(/<!--[^]*?-->/g, "").split(/\n{2,}/);
    return paragraphs.filter((text) => text.trim()).map((text) => renderBlock(text.trim(), width, paint));
  });
  return `${blocks.join("\n\n")}\n`;
}

function renderBlock(text: string, width: number, paint: Paint): string {
  const [, marks, title] = /^(#+) (.*)$/.exec(text) ?? [];
  if (title !== undefined) {
    const heading = plain(title);
    return `${paint("bold", heading)}\n${paint("dim", (marks === "#" ? "=" : "-").repeat(heading.length))}`;
  }
  if (text.startsWith("|")) return renderTable(text, width);
  const items = text.split(/\n(?=\s*(?:[-*]|\d+\.) )/);
  return items.map((item) => wrap(plain(item), LIST_ITEM.exec(item)?.[0] ?? "", width)).join("\n");
}

/** Columns where they fit, and otherwise a short list for each row. */
function renderTable(text: string, width: number): string {
  const cellsOf = (row: string): string[] => row.split(/(?<!\\)\|/).slice(1, -1);
  const [header = [], , ...rows] = text.split("\n").map((row) => cellsOf(row).map((cell) => plain(cell.trim())));
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column]?.length ?? 0)));
  if (widths.reduce((sum, size) => sum + size + 2, 0) <= width) {
    const align = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
    const rule = widths.map((size) => "-".repeat(size));
    return [header, rule, ...rows].map((row) => align(row).trimEnd()).join("\n");
  }
  const describeCell = (cell: string, column: number): string => {
    const marker = column === 0 ? "- " : "  ";
    return wrap(`${marker}${header[column] ? `${header[column]}: ` : ""}${cell}`, marker, width);
  };
  return rows.flatMap((row) => row.map(describeCell)).join("\n");
}

/** Drops the markup outside code spans. A link keeps its target only if that is of use outside the docs folder. */
function plain(text: string): string {
  return text.replace(
    /(`[^`]*`)|\[((?:`[^`]*`|[^\]`])+)\]\(([^)]+)\)|\*\*|\\([|*_<[\]])/g,
    (_, code?: string, label?: string, target?: string, escaped?: string) =>
      code?.replaceAll("\\|", "|") ?? escaped ?? (target?.startsWith("http") ? `${label} (${target})` : (label ?? "")),
  );
}

/** Wraps `text`, which starts with `marker`, and indents the further lines by as much. */
function wrap(text: string, marker: string, width: number): string {
  const lines: string[] = [];
  let line = marker;
  for (const word of text.slice(marker.length).trim().split(/\s+/)) {
    if (line.length > marker.length && line.length + 1 + word.length > width) {
      lines.push(line);
      line = " ".repeat(marker.length);
    }
    line += line.length > marker.length ? ` ${word}` : word;
  }
  return [...lines, line].join("\n");
}
