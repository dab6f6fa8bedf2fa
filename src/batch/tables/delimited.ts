import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { invalid } from "../../core/errors.ts";
import { LIMITS, mebibytes } from "../../core/limits.ts";
import { countLineBreaks, plural, shorten } from "../../core/text.ts";
import { columnKey, type Row } from "./table.ts";

const DELIMITERS = [",", ";", "\t"];
/** For a table of one column, where a comma is only a comma. */
const NO_DELIMITER = "\0";
const HEADER_WITHIN_LINES = 30;
/** Also the fence that ends a table copied from a chat. */
const BLANK = /^\s*(?:```\s*)?$/;
const DIALECT = { relax_quotes: true, relax_column_count: true, record_delimiter: ["\r\n", "\n", "\r"] };

export interface Header {
  delimiter: string;
  /** How many records come before it. */
  after: number;
  cells: string[];
  /** A distinct name for each cell. */
  names: string[];
}

const filled = (cells: string[]): string[] => cells.filter((cell) => cell.trim());

function distinctNames(cells: string[]): string[] {
  const taken = new Set<string>();
  return cells.map((cell, index) => {
    let name = cell.trim() || `column_${index + 1}`;
    while (taken.has(name)) name += `_${index + 1}`;
    taken.add(name);
    return name;
  });
}

/** The first record that names the needed columns. A title that is one of those names gives way to a wider header. */
export function findHeader(file: string, opening: string, needed: string[]): Header {
  const records = DELIMITERS.flatMap((delimiter) => {
    const found: string[][] = parseWhole(opening, {
      ...DIALECT,
      delimiter,
      to: HEADER_WITHIN_LINES,
      skip_records_with_error: true,
    });
    return found.map((cells, after) => ({ delimiter, after, cells, width: filled(cells).length }));
  }).sort((a, b) => a.after - b.after || b.width - a.width);
  const missing = (cells: string[]): string[] =>
    needed.filter((name) => !cells.map(columnKey).includes(columnKey(name)));
  const headers = records.filter(({ cells }) => missing(cells).length === 0);
  const header = headers.find(({ width }) => width > 1) ?? headers.find(({ cells }) => cells.length > 1) ?? headers[0];
  if (!header) {
    const likely = (records.find(({ width }) => width > 1) ?? records.find(({ width }) => width > 0))?.cells;
    if (!likely) throw invalid(`${file} is empty. Give it a header and some rows.`);
    throw invalid(
      `${file} has no column "${missing(likely)[0]}". Its header seems to be: ${shorten(filled(likely).join(", "), 200)}. Add or rename a column; --template builds the question from any columns.`,
    );
  }
  const { delimiter, after, cells } = header;
  const twice = needed.find((name) => cells.filter((cell) => columnKey(cell) === columnKey(name)).length > 1);
  if (twice) throw invalid(`${file} has two columns named "${twice}". Rename one.`);
  return { delimiter: cells.length > 1 ? delimiter : NO_DELIMITER, after, cells, names: distinctNames(cells) };
}

function rowOf(header: Header, record: string[], line: number): Row {
  const cells = new Map(header.names.map((name, index) => [name, record[index] ?? ""]));
  if (filled(record.slice(header.names.length)).length === 0) return { line, cells };
  const counts = `${plural(record.length, "cell")}, and the header has ${header.names.length}`;
  return { line, cells, problem: `The row has ${counts}. Put quotes around a cell that holds the separator.` };
}

/** The rows under the header, without blank ones and repeats of the header. */
export async function* delimitedRows(file: string, text: AsyncIterable<string>, header: Header): AsyncGenerator<Row> {
  // Someone who types a space after each comma does so before a quoted cell too.
  const ltrim = header.cells.at(-1)?.startsWith(" ");
  const parser = parse({ ...DIALECT, ltrim, delimiter: header.delimiter, max_record_size: LIMITS.requestBytes });
  // A failure in the source reaches the loop below through the parser.
  pipeline(text, parser, () => {});
  let line = 1;
  let index = 0;
  try {
    for await (const parsed of parser as AsyncIterable<string[]>) {
      const record = parsed.map((cell) => cell.replace(/\r\n?/g, "\n"));
      const isHeader = index++ <= header.after || header.cells.every((cell, at) => cell.trim() === record[at]?.trim());
      if (!isHeader && !BLANK.test(record.join(""))) yield rowOf(header, record, line);
      line += record.reduce((lines, cell) => lines + countLineBreaks(cell), 1);
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_MAX_RECORD_SIZE"
        ? `is over ${mebibytes(LIMITS.requestBytes)}`
        : "has a quote that never closes";
    throw invalid(`${file}: a row at or after line ${line} ${cause}. Correct that row.`);
  }
}
