import type { Context } from "../../core/operation.ts";
import { NO_USAGE } from "../../models/usage.ts";
import { hearRows, type RunSummary } from "../hear-rows.ts";
import { Problems, rowError } from "../problems.ts";
import { type Question, questionOf, type Source } from "../questions.ts";
import type { Rules } from "../row-councils.ts";
import { type Seating, withSeats } from "../seating.ts";
import type { Table } from "../tables/read.ts";
import type { Row } from "../tables/table.ts";
import type { AnswerKey } from "./answer-key.ts";
import { MarkSheet } from "./marks.ts";
import { recordedBallots } from "./recorded.ts";

export interface Exam {
  source: Source;
  table: Table;
  key: AnswerKey;
}

/** The marked votes of one roster. Costs are in dollars a row, and null where unknown. */
export interface Gathered {
  sheet: MarkSheet;
  models: string[];
  seatCosts: (number | null)[];
  /** Where it is more than the seats' blind ballots. */
  councilCost?: number | null;
  run: RunSummary;
}

const mean = ({ sum, count }: { sum: number; count: number }): number | null => (count === 0 ? null : sum / count);

export async function gatherRecorded(
  context: Context,
  { source, table, key }: Exam,
  models: string[],
): Promise<Gathered> {
  const sheet = new MarkSheet(models, table.size);
  const failures = new Problems();
  let done = 0;
  for await (const row of table.rows()) {
    context.signal.throwIfAborted();
    try {
      const question = questionOf(source, row);
      sheet.add(question, recordedBallots(row, question, models), key.for(row, question));
    } catch (error) {
      failures.add(row.line, rowError(error));
    }
    if (++done % 100 === 0) context.report?.({ type: "progress", label: "rows", done, total: table.size });
  }
  const counts = { rows: table.size, asked: 0, reused: 0, failed: failures.count, not_asked: 0 };
  const run = { ...counts, problems: failures.first, stopped: null, usage: NO_USAGE };
  return { sheet, models, seatCosts: models.map(() => null), run };
}

export function gatherLive(context: Context, { source, table, key }: Exam, rules: Seating & Rules): Promise<Gathered> {
  return withSeats(context, rules, async (seats) => {
    const ids = seats.map(({ member }) => member.member_id);
    const sheet = new MarkSheet(ids, table.size);
    const spent = ids.map(() => ({ sum: 0, count: 0 }));
    const whole = { sum: 0, count: 0 };
    /** A row that cannot be marked is not worth paying for. */
    const markable = (row: Row): Question => {
      const question = questionOf(source, row);
      key.for(row, question);
      return question;
    };
    const note = (total: typeof whole, cost: number | null | undefined): void => {
      total.sum += cost ?? 0;
      total.count += Number(typeof cost === "number");
    };
    const run = await hearRows(context, {
      table,
      seats,
      rules,
      questionOf: markable,
      take({ row, hearing }) {
        if (!hearing) return;
        const { first_ballot, revealed_ballots, result, usage } = hearing.session;
        const question = questionOf(source, row);
        sheet.add(question, first_ballot?.ballots ?? revealed_ballots, key.for(row, question), result);
        const costs = ids.map((id) => hearing.ballot_costs[id]);
        for (const [index, total] of spent.entries()) note(total, costs[index]);
        // A row that was begun in an earlier run shows only part of its cost.
        if (!costs.includes(undefined)) note(whole, usage.cost_usd);
      },
    });
    const models = seats.map(({ member }) => member.model_id);
    return { sheet, models, seatCosts: spent.map(mean), councilCost: mean(whole), run };
  });
}
