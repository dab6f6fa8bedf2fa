import { basename } from "node:path";
import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Amount, Text } from "../../core/fields.ts";
import type { Context } from "../../core/operation.ts";
import { redact } from "../../scrubber/scrub.ts";
import { rowError } from "../problems.ts";
import { openQuestions, questionOf, TableFields } from "../questions.ts";
import { SeatingFields } from "../seating.ts";
import { AnswerKey } from "./answer-key.ts";
import { gatherLive, gatherRecorded } from "./gather.ts";
import { recommend } from "./recommend.ts";
import { recordedRoster, repliesIn } from "./recorded.ts";
import { scoresOf } from "./scores.ts";

export const EvalInput = z.object({
  ...TableFields,
  ...SeatingFields,
  procedure: z._default(z.enum(["vote", "adaptive"]), "vote"),
  target: z._default(Amount(0, 1), 0.95).check(z.describe("The accuracy that accepted answers should reach")),
  min_coverage: z._default(Amount(0, 1), 0).check(z.describe("The least share of rows that should be accepted")),
  costs: z
    ._default(z.record(z.string(), Amount(0, 1e6)), {})
    .check(z.describe("US dollars a row by seat, in place of what was measured")),
  html: z.optional(Text).check(z.describe("Also write the report to this .html file")),
  save: z.optional(Text).check(z.describe("Keep the result with the council of this name")),
});

type Input = z.output<typeof EvalInput>;

async function gather(context: Context, input: Input) {
  const key = new AnswerKey();
  const recorded = new Set<string>();
  const table = await openQuestions(input, ["answer"], (row) => {
    for (const model of repliesIn(row).keys()) recorded.add(model);
    try {
      key.learn(row, questionOf(input, row));
    } catch (error) {
      // The row's own fault is reported when its turn comes.
      rowError(error);
    }
  });
  const exam = { source: input, table, key };
  const roster = recordedRoster(context, input, [...recorded]);
  if (!roster) return { replies: "live" as const, ...(await gatherLive(context, exam, input)) };
  if (input.procedure !== "vote") throw invalid("Recorded replies cannot hold an exchange. Use the procedure vote.");
  return { replies: "recorded" as const, ...(await gatherRecorded(context, exam, roster)) };
}

/** Scores each seat and their Council on a table with known answers. */
export async function evaluate(context: Context, input: Input) {
  const { replies, sheet, models, seatCosts, councilCost, run } = await gather(context, input);
  const { patterns, seats } = sheet;
  if (patterns.length === 0) {
    const [first] = run.problems;
    throw invalid(`No row could be scored. ${run.stopped ?? `Line ${first?.line}: ${first?.message}`}`);
  }
  const given = new Map(Object.entries(input.costs));
  for (const name of given.keys()) {
    if (!seats.includes(name)) context.warn(`The cost of "${name}" was ignored. The seats are: ${seats.join(", ")}.`);
  }
  const costs = seats.map((seat, index) => given.get(seat) ?? seatCosts[index] ?? null);
  const voteCost = costs.includes(null) ? null : costs.reduce((sum: number, cost) => sum + (cost ?? 0), 0);
  const scores = scoresOf(patterns, seats, costs);
  const wholeCost = given.size === 0 ? councilCost : undefined;
  return {
    file: redact(basename(input.file)),
    replies,
    procedure: input.procedure,
    models,
    ...run,
    ...scores,
    council: { ...scores.council, cost_per_row_usd: wholeCost ?? (input.procedure === "vote" ? voteCost : null) },
    blind_vote: { ...scores.blind_vote, cost_per_row_usd: voteCost },
    target: input.target,
    min_coverage: input.min_coverage,
    recommendation: recommend(patterns, seats, costs, input),
  };
}

export type Evaluation = Awaited<ReturnType<typeof evaluate>>;
