// Tables with a column of secrets: a password manager's export, a query's result, a table in Markdown.
import { isStandIn, KEYWORD } from "./assignments.ts";
import type { Span } from "./matching.ts";
import { hintsAfterName, isRandom } from "./pairs.ts";

export const COLUMN_HINTS = hintsAfterName(
  String.raw`"?(?:[,;\t][\S\t]| {0,200}\||[,;\t]? {0,200}\r?\n(?<=[,;\t|].{0,250}\r?\n))`,
);

/** Each reads one cell, and the separator or line break after it. A heading's separator is the first that it holds. */
const CELLS = ["|", "\t", ";", ","].map((separator) => ({
  separator,
  pattern: new RegExp(
    String.raw`(?<cell>"[^"]*(?:""[^"]*){0,65536}"|[^\n${separator}]*(?:(?<=\\)\|[^\n|]*){0,256})(?<after>[${separator}]|\r?\n|$)`,
    "y",
  ),
}));
const MAX_HEADING_CHARS = 4096;
const LABEL = /^[^=;{}<>[\]"`\n]{0,64}$/;
const PASSWORD_LABEL = /pass(?:word|wd|phrase)$/i;
const KEY_LABEL = /(?:secret|token|(?:api|secret|access)[ _-]?key)$/i;
const RULED_LINE = /^[-+|:= ]{3,}\r?\n?$/;
const NO_PASSWORD = /^(?:yes|no|n\/a|not set|\(?(?:null|none|empty)\)?|[^\p{L}\d]*|.{1,2})$/iu;

type Cell = { value: string; start: number };
type Row = { cells: Cell[]; end: number };

function readRow(text: string, start: number, pattern: RegExp): Row {
  const cells: Cell[] = [];
  pattern.lastIndex = start;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { cell = "", after = "" } = match.groups ?? {};
    const trimmed = cell.trim();
    const value = /^(["`]).*\1$/s.test(trimmed) ? trimmed.slice(1, -1) : trimmed;
    cells.push({ value, start: match.index + cell.length - cell.trimStart().length + (value === trimmed ? 0 : 1) });
    if (after === "" || after.endsWith("\n")) break;
  }
  return { cells, end: pattern.lastIndex };
}

/** People choose passwords, so any word may be one. Keys and tokens are generated, and look it. */
function secretTestUnder(label: string): ((value: string) => boolean) | undefined {
  if (PASSWORD_LABEL.test(label)) return (value) => !(KEYWORD.test(value) || NO_PASSWORD.test(value));
  return KEY_LABEL.test(label) ? isRandom : undefined;
}

/** Of one line alone, since a stray quote could run on through all the text. */
const valuesIn = (line: string, pattern: RegExp): string[] => readRow(line, 0, pattern).cells.map(({ value }) => value);

const filled = (values: string[]): number => values.filter(Boolean).length;

/** Whether a line heads a table. One in the middle, as in a table of a program's options, may name a password too. */
function isHeading(text: string, [start, end]: Span, labels: string[], pattern: RegExp): boolean {
  if (filled(labels) < 2 || !labels.every((label) => LABEL.test(label))) return false;
  const line = text.slice(start, end);
  if (line.includes("| ")) return RULED_LINE.test(text.slice(end + 1, text.indexOf("\n", end + 1) + 1));
  // Lists in code and prose are indented, or have a space after each comma.
  if (/^ |[,;] /.test(line)) return false;
  const above = valuesIn(text.slice(text.lastIndexOf("\n", start - 2) + 1, start), pattern);
  // A spreadsheet pads a title with empty cells.
  return above.length !== labels.length || filled(above) <= labels.length / 2;
}

/** Adds the secrets of the table that this line heads, if it heads one, and tells where the table ends. */
function readTable(text: string, [start, end]: Span, spans: Span[]): number {
  const line = end - start > MAX_HEADING_CHARS ? "" : text.slice(start, end);
  const { separator, pattern } = CELLS.find(({ separator }) => line.includes(separator)) ?? {};
  if (!pattern) return end;
  const labels = valuesIn(line, pattern);
  const tests = labels.map(secretTestUnder);
  if (!tests.some(Boolean) || !isHeading(text, [start, end], labels, pattern)) return end;

  let followsBlank = false;
  for (let next = end + 1; next < text.length; ) {
    const from = next;
    const row = readRow(text, from, pattern);
    next = row.end;
    const written = text.slice(from, next);
    if (RULED_LINE.test(written)) continue;
    const isBlank = written.trim() === "" && separator !== "|";
    // A row may leave out its last cells, but after a blank line only a whole one carries the table on.
    const belongs = isBlank || (followsBlank ? row.cells.length === labels.length : row.cells.length > 1);
    // Its last line may head another table. To read the others again would take quadratic time.
    if (!belongs) return text.lastIndexOf("\n", next - 2);
    followsBlank = isBlank;
    row.cells.forEach(({ value, start }, column) => {
      if (tests[column]?.(value) && !isStandIn(value)) spans.push([start, start + value.length]);
    });
  }
  return text.length;
}

export function secretCells(text: string, headings: Span[]): Span[] {
  const spans: Span[] = [];
  let readUpTo = -1;
  for (const line of headings) if (line[0] > readUpTo) readUpTo = readTable(text, line, spans);
  return spans;
}
