import type { Context } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import type { Seat } from "../models/seat.ts";
import { costText } from "./figures.ts";
import { inOrder } from "./pacing.ts";
import { Problems, rowError } from "./problems.ts";
import type { Question } from "./questions.ts";
import { type Hearing, RowCouncils, type Rules } from "./row-councils.ts";
import type { Table } from "./tables/read.ts";
import type { Row } from "./tables/table.ts";

export type Heard = { row: Row; hearing: Hearing; error?: never } | { row: Row; hearing?: never; error: string };

interface Job {
  table: Table;
  seats: Seat[];
  rules: Rules;
  questionOf(row: Row): Question;
  /** Gets every row, in the table's order. */
  take(heard: Heard): void;
}

const REPORT_EVERY_MS = 50;

/** Puts each row of a table to a Council. A row that fails is reported, and the rest go on. */
export async function hearRows(context: Context, { table, seats, rules, questionOf, take }: Job) {
  const councils = new RowCouncils(context, seats, rules);
  const [failures, notes] = [new Problems(), new Problems()];
  const counts = { asked: 0, reused: 0, unsettled: 0, not_asked: 0 };
  let nextReport = 0;

  function report(): void {
    if (!context.report || Date.now() < nextReport) return;
    nextReport = Date.now() + REPORT_EVERY_MS;
    const detail = [costText(councils.usage.cost_usd)];
    if (counts.reused > 0) detail.push(`${counts.reused} reused`);
    if (failures.count > 0) detail.push(`${failures.count} failed`);
    // Rows that take no time would make the rate, and so the time left, wrong.
    const total = table.size - counts.reused - failures.count;
    context.report({ type: "progress", label: "rows", done: counts.asked, total, detail: detail.join(" · ") });
  }

  async function hear(row: Row): Promise<Heard> {
    context.signal.throwIfAborted();
    try {
      const hearing = await councils.hear(questionOf(row), (message) => notes.add(row.line, message));
      counts[hearing.reused ? "reused" : "asked"] += 1;
      if (hearing.unsettled) counts.unsettled += 1;
      return { row, hearing };
    } catch (error) {
      return { row, error: rowError(error) };
    }
  }

  report();
  await inOrder(table.rows(), rules.concurrency, hear, (heard) => {
    if (heard.error !== undefined && heard.error === councils.stopped) counts.not_asked += 1;
    else if (heard.error !== undefined) failures.add(heard.row.line, heard.error);
    take(heard);
    report();
  });

  for (const { line, message } of notes.first) context.warn(`Line ${line}: ${message}`);
  if (notes.count > notes.first.length)
    context.warn(`${plural(notes.count - notes.first.length, "more note")} like these.`);
  if (counts.unsettled > 0) {
    context.warn(`A seat could not be heard on ${plural(counts.unsettled, "row")}. Run again to ask only that seat.`);
  }
  return {
    rows: table.size,
    asked: counts.asked,
    reused: counts.reused,
    failed: failures.count,
    not_asked: counts.not_asked,
    problems: failures.first,
    stopped: counts.not_asked > 0 ? (councils.stopped ?? null) : null,
    usage: councils.usage,
  };
}

export type RunSummary = Awaited<ReturnType<typeof hearRows>>;
