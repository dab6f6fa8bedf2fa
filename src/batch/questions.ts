import * as z from "zod/mini";
import { canonical } from "../core/canonical.ts";
import { invalid } from "../core/errors.ts";
import { Prose, Text } from "../core/fields.ts";
import type { Json } from "../core/json.ts";
import { LIMITS } from "../core/limits.ts";
import { checkOptions, kindOf } from "../council/request.ts";
import type { QuestionKind } from "../models/task.ts";
import { openTable, type Table } from "./tables/read.ts";
import { cellOf, columnKey, type Row } from "./tables/table.ts";

/** A table, and how each of its rows becomes a question. */
export const TableFields = {
  file: Text.check(z.describe("A .csv, .tsv or .jsonl file, which may be gzipped")),
  template: z.optional(Prose(LIMITS.questionChars)).check(z.describe("The question, with {{column}} for a row's cell")),
  options: z._default(z.array(Prose(4096)).check(z.maxLength(LIMITS.options)), []),
  kind: z
    .optional(z.enum(["proposition", "choice", "open"]))
    .check(z.describe("Default: choice with options, else open")),
};

export type Source = z.output<z.ZodMiniObject<typeof TableFields>>;

export type Question = { question: string; kind: QuestionKind; options: string[]; evidence: string };

const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;

export const textIn = (cell: Json | undefined): string =>
  cell === undefined || cell === null ? "" : typeof cell === "string" ? cell.trim() : canonical(cell);

function questionColumns({ template }: Source): string[] {
  if (template === undefined) return ["question"];
  const columns = [...template.matchAll(PLACEHOLDER)].map(([, name = ""]) => name.trim());
  if (columns.length === 0) throw invalid("The template names no column. Write {{column}} where a row's text goes.");
  return columns;
}

/** Opens the table, and refuses one that lacks a column which the questions, or `alsoNeeded`, call for. */
export async function openQuestions(
  source: Source,
  alsoNeeded: string[] = [],
  inspect?: (row: Row) => void,
): Promise<Table> {
  if (source.options.length > 0) checkOptions(kindOf(source, "open"), source.options);
  const needed = [...questionColumns(source), ...alsoNeeded];
  const table = await openTable(source.file, needed, inspect);
  const missing = needed.find((name) => !table.columns.map(columnKey).includes(columnKey(name)));
  if (missing === undefined) return table;
  const found = table.columns.slice(0, 30).join(", ") || "no line that is a JSON object";
  throw invalid(`No row of ${source.file} has "${missing}". It has: ${found}. Add that field, or use --template.`);
}

function optionsIn(cell: Json | undefined): string[] {
  if (Array.isArray(cell)) {
    const options = cell.map(textIn);
    while (options.at(-1) === "") options.pop();
    // Dropping it would give the options after it other letters.
    if (options.includes("")) throw invalid("One of the row's options is empty. Fill it in, or remove it.");
    return options;
  }
  const text = textIn(cell);
  if (text.startsWith('["')) {
    try {
      return optionsIn(JSON.parse(text));
    } catch {
      // Then the bracket belongs to the first option.
    }
  }
  return optionsIn(text.split("|"));
}

/** What a row asks. A row that cannot be asked throws the reason. */
export function questionOf(source: Source, row: Row): Question {
  if (row.problem) throw invalid(row.problem);
  const text = (column: string): string => textIn(cellOf(row, column.trim()));
  const columns = questionColumns(source);
  if (!columns.some(text)) throw invalid(`The row has nothing in "${columns.join('", "')}". Fill it in.`);
  const question = source.template?.replace(PLACEHOLDER, (_, column: string) => text(column)) ?? text("question");
  if (question.length > LIMITS.questionChars)
    throw invalid(`The question is over ${LIMITS.questionChars} characters. Move the long part to "evidence".`);
  const options = source.options.length > 0 ? source.options : optionsIn(cellOf(row, "options"));
  if (options.length > LIMITS.options) throw invalid(`The row has over ${LIMITS.options} options. Remove some.`);
  const kind = kindOf({ kind: source.kind, options }, "open");
  checkOptions(kind, options);
  return { question, kind, options, evidence: text("evidence") };
}
