import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { invalid } from "../core/errors.ts";
import { Text } from "../core/fields.ts";
import type { Context } from "../core/operation.ts";
import { ref } from "../core/ref.ts";
import { PROCEDURES } from "../council/session.ts";
import { tryLock } from "../store/lock.ts";
import { hearRows } from "./hear-rows.ts";
import { agreementOf, openOutput } from "./output.ts";
import { openQuestions, questionOf, TableFields } from "./questions.ts";
import { SeatingFields, withSeats } from "./seating.ts";
import { formatOf } from "./tables/table.ts";

export const BatchInput = z.object({
  ...TableFields,
  out: Text.check(z.describe("The .csv, .tsv or .jsonl file to write")),
  ...SeatingFields,
  procedure: z._default(z.enum(PROCEDURES), "vote"),
  stop_when_decided: z._default(z.boolean(), false),
});

/** Writes `out` from its first row on every run. Rows that were answered before come from the world, for nothing. */
export async function runBatch(context: Context, input: z.output<typeof BatchInput>) {
  if (input.stop_when_decided && input.procedure !== "vote")
    throw invalid("Stopping when decided needs the procedure vote. Choose it, or ask every seat.");
  formatOf(input.out);
  const table = await openQuestions(input);
  const release = tryLock(join(context.roots.home, "batch", `${ref("out", resolve(input.out)).slice(-16)}.lock`));
  if (!release) throw invalid(`Another batch is writing ${input.out}. Let it finish, or name another file.`);
  try {
    return await withSeats(context, input, async (seats) => {
      const output = openOutput(context, input, table.columns);
      const agreement: Record<string, number> = {};
      const summary = await hearRows(context, {
        table,
        seats,
        rules: input,
        questionOf: (row) => questionOf(input, row),
        take(heard) {
          output.write(heard);
          if (!heard.hearing) return;
          const { session } = heard.hearing;
          const level = session.result.answer === null ? "no answer" : agreementOf(session);
          agreement[level] = (agreement[level] ?? 0) + 1;
        },
      }).finally(output.close);
      return { out: input.out, ...summary, agreement };
    });
  } finally {
    release();
  }
}
