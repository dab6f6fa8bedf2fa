import { operation } from "../core/operation.ts";
import { EvalInput } from "./eval/evaluate.ts";
import { runEval } from "./eval/run-eval.ts";
import { BatchInput, runBatch } from "./run-batch.ts";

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
