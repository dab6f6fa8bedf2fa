import { operation } from "../core/operation.ts";
import { BatchInput, runBatch } from "./run-batch.ts";

export const batch = operation({
  name: "batch.run",
  summary: "Put every row of a table file to a Council, and write the answers beside them. Run again, it resumes.",
  input: BatchInput,
  writes: true,
  run: (input, context) => runBatch(context, input),
});
