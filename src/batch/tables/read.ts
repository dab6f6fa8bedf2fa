import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { errorCode, invalid } from "../../core/errors.ts";
import { isJsonObject } from "../../core/json.ts";
import { LIMITS, mebibytes } from "../../core/limits.ts";
import { splitLines } from "../../core/lines.ts";
import { parseJson } from "../../core/parse-json.ts";
import { delimitedRows, findHeader } from "./delimited.ts";
import { formatOf, type Row } from "./table.ts";

const OPENING_CHARS = 64 * 1024;
const GZIP = /\.gz$/i;

/** A file that has been read through once, so that a fault in it is found before anything is paid for. */
export interface Table {
  columns: string[];
  size: number;
  rows(): AsyncGenerator<Row>;
}

async function* textOf(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    if (!statSync(file).isFile()) throw invalid(`${file} is a folder or a pipe. Save the table as a file.`);
    const bytes = createReadStream(file);
    for await (const chunk of GZIP.test(file) ? pipeline(bytes, createGunzip(), () => {}) : bytes)
      yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    const code = errorCode(error);
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") throw invalid(`${file} is not UTF-8 text. Save it as UTF-8.`);
    if (code === "ENOENT") throw invalid(`${file} does not exist. Check its path.`);
    throw code === "invalid_request" ? error : invalid(`${file} cannot be read (${code}). Check the file.`);
  }
}

function jsonRow(text: string | undefined, line: number): Row {
  const bad = (problem: string): Row => ({ line, cells: new Map(), problem });
  if (text === undefined) return bad(`The line is over ${mebibytes(LIMITS.requestBytes)}. Shorten it.`);
  try {
    const value = parseJson(text);
    if (isJsonObject(value)) return { line, cells: new Map(Object.entries(value)) };
  } catch {
    // Reported below, like any other value that is no object.
  }
  return bad("The line is not a JSON object. Write one object on each line.");
}

async function* jsonRows(file: string): AsyncGenerator<Row> {
  async function* bytes(): AsyncGenerator<Buffer> {
    for await (const text of textOf(file)) yield Buffer.from(text);
  }
  let line = 0;
  for await (const content of splitLines(bytes(), LIMITS.requestBytes)) {
    line += 1;
    const text = content?.toString().trim();
    if (text !== "") yield jsonRow(text, line);
  }
}

async function openingOf(file: string): Promise<string> {
  let opening = "";
  for await (const text of textOf(file)) {
    opening += text;
    if (opening.length >= OPENING_CHARS) break;
  }
  return opening;
}

/** Opens a CSV, TSV or JSONL file, gzipped or not. `needed` are the columns by which its header is known. */
export async function openTable(file: string, needed: string[], inspect?: (row: Row) => void): Promise<Table> {
  const isJson = formatOf(file.replace(GZIP, "")) === "jsonl";
  const header = isJson ? undefined : findHeader(file, await openingOf(file), needed);
  const rows = (): AsyncGenerator<Row> => (header ? delimitedRows(file, textOf(file), header) : jsonRows(file));
  const used = new Set<string>();
  let size = 0;
  for await (const row of rows()) {
    size += 1;
    for (const [name, value] of row.cells) if (isJson || value !== "") used.add(name);
    inspect?.(row);
  }
  if (size === 0) throw invalid(`${file} has no rows. Add some.`);
  // A spreadsheet pads its rows with columns that have neither a name nor a value.
  const columns = header?.names.filter((name, index) => header.cells[index]?.trim() || used.has(name)) ?? [...used];
  return { columns, size, rows };
}
