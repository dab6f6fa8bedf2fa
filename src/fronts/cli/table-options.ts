import { type Command, Option } from "commander";
import type { QuestionKind } from "../../models/task.ts";
import { collect, type SeatOptions, toNumber, withSeatOptions } from "./options.ts";

export interface TableOptions extends SeatOptions {
  template?: string;
  option?: string[];
  kind?: QuestionKind;
  concurrency?: number;
  maxCost?: number;
  queue?: string;
  label?: string;
  json?: boolean;
}

/** What `batch` and `eval` share. */
export const withTableOptions = (command: Command): Command =>
  withSeatOptions(command.argument("<file>", "a .csv, .tsv or .jsonl table"))
    .option("--template <text>", "the question, with {{column}} for a row's cell")
    .option("-o, --option <text>", "an answer to choose from, for every row (repeatable)", collect)
    .addOption(
      new Option("--kind <kind>", "default: choice with options, else open").choices(["proposition", "choice", "open"]),
    )
    .option("--concurrency <calls>", "the most calls in flight (default: 8)", toNumber)
    .option("--max-cost <usd>", "the most that this run may spend", toNumber)
    .option("--queue <url>", "send the calls to the workers at this Valkey or Redis")
    .option("--label <name>", "ask anew the rows that were answered under another label")
    .option("--json", "print the whole response as JSON");

export const tableInput = (file: string, options: TableOptions) => ({
  file,
  template: options.template,
  options: options.option,
  kind: options.kind,
  seats: options.model,
  council: options.council,
  concurrency: options.concurrency,
  max_cost: options.maxCost,
  queue: options.queue,
  label: options.label,
});
