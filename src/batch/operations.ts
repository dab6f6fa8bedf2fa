import * as z from "zod/mini";
import { Amount, Text } from "../core/fields.ts";
import { operation } from "../core/operation.ts";
import { RosterFields } from "../seats/roster.ts";
import { EvalInput } from "./eval/evaluate.ts";
import { runEval } from "./eval/run-eval.ts";
import { loadQueue } from "./queue/load.ts";
import { BatchInput, runBatch } from "./run-batch.ts";
import { Concurrency } from "./seating.ts";

export const batch = operation({
  name: "batch.run",
  summary: "Put every row of a table file to a Council, and write the answers beside them. Run again, it resumes.",
  input: BatchInput,
  writes: true,
  run: (input, context) => runBatch(context, input),
});

export const evaluation = operation({
  name: "eval.run",
  summary: "Measure seats and their Council on a table file with known answers, and recommend a roster.",
  input: EvalInput,
  writes: true,
  run: (input, context) => runEval(context, input),
});

export const worker = operation({
  name: "batch.worker",
  summary: "Answer a queue's calls to the named seats, until cancelled.",
  input: z.object({
    queue: Text.check(z.describe("A redis:// or rediss:// URL")),
    ...RosterFields,
    concurrency: Concurrency(4),
    lease_seconds: z
      ._default(Amount(0.5, 3600), 15)
      .check(z.describe("How long this worker may be silent before its calls go to another")),
  }),
  run: async (input, context) => (await loadQueue(() => import("./queue/worker.ts"))).serve(context, input),
});
