import type { Context } from "../../core/operation.ts";
import { PROTOCOL } from "../../core/version.ts";
import { INSTRUMENT_RESULT } from "../../world/instruments/instruments.ts";
import { DESCENDANT, INTEGRATE, INTEGRATION, resultStateOf, type StageRefs } from "./records.ts";
import { type Task, Workbench } from "./workbench.ts";

const RECORD = "three_minds_instrument_record";

/** Three minds work on one claim in turn. The instrument, which no model runs, settles it; no vote is held. */
export async function runThreeMinds(context: Context, task: Task) {
  const bench = new Workbench(context, task);
  const { task_ref } = bench;
  const sample = task.values.slice(0, Math.max(1, task.values.length - 1));

  bench.carryTo("observatory", "L[0,0,0]");
  const a = await bench.hear(
    0,
    "three_minds_hypothesis",
    "State a hypothesis about the task's values that a test could refute.",
  );
  const first = bench.measure(RECORD, "A", sample);
  bench.advance("PROPOSED", "PLANNED", a, []);
  bench.relate(a.ref, "interprets", task_ref);

  bench.carryTo("archive", "L[0,0,1]");
  const b = await bench.hear(
    1,
    "three_minds_reproduction",
    "Check the hypothesis against the measurement, and say what was left untested.",
  );
  const second = bench.measure(RECORD, "B", sample);
  bench.advance("CHALLENGED", "OBSERVED", b, [first.ref, second.ref]);
  bench.relate(second.ref, "replays", first.ref);
  bench.relate(b.ref, "critiques", a.ref);

  bench.carryTo("agora", "L[0,1,1]");
  const full = bench.measure(INSTRUMENT_RESULT, "C", task.values);
  const c = await bench.hear(
    2,
    "three_minds_falsification",
    "Try to refute the hypothesis with the measurement of all the values.",
  );
  bench.advance(full.all_prime ? "CHALLENGED" : "RETIRED", "CLOSED", c, [full.ref]);
  bench.carryTo("observatory", "L[1,1,1]");

  const ending = {
    final_hypothesis_ref: bench.hypothesis_ref,
    final_experiment_ref: bench.experiment_ref,
    instrument_result_ref: full.ref,
  };
  const descendant_ref = bench.store(DESCENDANT, ending);
  bench.relate(full.ref, "bears_on", bench.hypothesis_ref);
  bench.relate(descendant_ref, "verifies_receipt_for", full.ref);
  const stages: StageRefs = {
    task_ref,
    hypothesis_ref: a.ref,
    reproduction_ref: b.ref,
    falsification_ref: c.ref,
    instrument_a_ref: first.ref,
    instrument_b_ref: second.ref,
    ...ending,
    final_presence_ref: bench.presence_ref,
    descendant_ref,
  };

  const result_state = resultStateOf(full.all_prime);
  const replayable = task.members.every(({ adapter_id }) => adapter_id === "mock");
  const receipt = (operation: string, result_ref: string): string =>
    bench.store("receipt", {
      operation,
      input_refs: Object.values(stages),
      result_ref,
      replayable,
      protocol: PROTOCOL,
    });
  const integration_ref = bench.store(INTEGRATION, { ...stages, result_state, relation_refs: bench.relation_refs });
  const integration_receipt_ref = receipt(INTEGRATE, integration_ref);
  const summary = { result_state, composite_values: full.composite_values, integration_ref, integration_receipt_ref };
  const run_ref = bench.store("three_minds_run", { task_ref, ...summary });
  return { ...summary, run_ref, receipt_ref: receipt("three_minds.demo", run_ref), ...stages, answers: [a, b, c] };
}
