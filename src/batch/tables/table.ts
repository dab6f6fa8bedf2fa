import { invalid } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";

export type Format = "csv" | "tsv" | "jsonl";

export interface Row {
  /** Where it starts in the file, from 1. */
  line: number;
  /** By column name as the file spells it. */
  cells: Map<string, Json>;
  /** Why it cannot be used, if that is plain from its shape. */
  problem?: string;
}

const FORMATS: Record<string, Format> = {
  csv: "csv",
  txt: "csv",
  tsv: "tsv",
  tab: "tsv",
  jsonl: "jsonl",
  ndjson: "jsonl",
};

export function formatOf(name: string): Format {
  const extension = /\.(csv|txt|tsv|tab|jsonl|ndjson)$/i.exec(name)?.[1] ?? "";
  const format = FORMATS[extension.toLowerCase()];
  if (!format) throw invalid(`${name} is not named as a table. Use a .csv, .tsv or .jsonl file.`);
  return format;
}

/** Column names match whatever their letter case and spacing. */
export const columnKey = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");

/** A row's cell under any spelling of the column's name. */
export function cellOf({ cells }: Row, column: string): Json | undefined {
  const exact = cells.get(column);
  if (exact !== undefined) return exact;
  const key = columnKey(column);
  for (const [name, value] of cells) if (columnKey(name) === key) return value;
  return undefined;
}
