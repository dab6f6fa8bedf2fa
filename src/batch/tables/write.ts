import { closeSync, openSync, writeFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { canonical } from "../../core/canonical.ts";
import { errorCode, invalid } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";
import { formatOf } from "./table.ts";

export interface TableWriter {
  /** One value for each column. JSONL leaves out the undefined ones. */
  write(values: (Json | undefined)[]): void;
  close(): void;
}

const FORMULA = /^\s*[=+\-@＝＋－＠]/;
const PLAIN_NUMBER = /^[+-]?\d[\d.,]*(?:e[+-]?\d+)?%?$/i;

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe marks it as text. */
const inert = (text: string): string => (FORMULA.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text);

const cellText = (value: Json | undefined): string =>
  value === undefined || value === null ? "" : inert(typeof value === "string" ? value : canonical(value));

export function openForWriting(file: string): number {
  try {
    return openSync(file, "w");
  } catch (error) {
    throw invalid(`${file} cannot be written (${errorCode(error)}). Check that its folder exists and is yours.`);
  }
}

/** Each row reaches the file whole, as soon as it is written. */
export function createTable(file: string, columns: string[]): TableWriter {
  const format = formatOf(file);
  const descriptor = openForWriting(file);
  // Every separator is quoted, so that a spreadsheet which guesses another one cannot start a formula mid-cell.
  const dialect = { delimiter: format === "tsv" ? "\t" : ",", quoted_match: /[,;\t\r]/ };
  const delimited = (values: (Json | undefined)[]): string => stringify([values.map(cellText)], dialect);
  const json = (values: (Json | undefined)[]): string => {
    const fields = values.flatMap((value, at) =>
      value === undefined ? [] : `${JSON.stringify(columns[at])}:${canonical(value)}`,
    );
    return `{${fields.join(",")}}\n`;
  };
  if (format !== "jsonl") writeFileSync(descriptor, delimited(columns));
  return {
    write: (values) => writeFileSync(descriptor, (format === "jsonl" ? json : delimited)(values)),
    close: () => closeSync(descriptor),
  };
}
