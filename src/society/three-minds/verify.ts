import { canonical } from "../../core/canonical.ts";
import { NexusError } from "../../core/errors.ts";
import { verifyReceipt } from "../../council/receipts/verify.ts";
import { type InstrumentBundle, reproduces } from "../../world/instruments/instruments.ts";
import { EXPERIMENT, type Experiment, HYPOTHESIS, type Hypothesis } from "../../world/lineage/kinds.ts";
import { presenceAt } from "../../world/presence/presence.ts";
import type { World } from "../../world/world.ts";
import {
  DESCENDANT,
  INTEGRATE,
  INTEGRATION,
  type Integration,
  resultStateOf,
  STAGE_REFS,
  type StageRefs,
} from "./records.ts";

type Claimed = Partial<StageRefs> & { integration_receipt_ref: string; integration_ref?: string };

/** A check that needs a missing or damaged object fails, and names it. */
function problemOf(claim: string, check: () => boolean): string[] {
  try {
    return check() ? [] : [`It is not so that ${claim}.`];
  } catch (error) {
    if (!(error instanceof NexusError)) throw error;
    return [error.message];
  }
}

/** Checks a run from its stored objects alone. */
export function verifyThreeMinds(world: World, claimed: Claimed) {
  const receipt = world.get(claimed.integration_receipt_ref, "receipt");
  const receiptCheck = verifyReceipt(receipt, (ref) => world.find(ref));
  const integration_ref = claimed.integration_ref ?? receiptCheck.result_ref;
  const run = world.get<Integration>(integration_ref, INTEGRATION).payload;
  const bundleAt = (ref: string): InstrumentBundle => world.get<{ bundle: InstrumentBundle }>(ref).payload.bundle;
  const checks: Record<string, () => boolean> = {
    "the receipt verifies and names this integration": () =>
      receiptCheck.status === "verified" &&
      receiptCheck.result_ref === integration_ref &&
      receipt.payload.operation === INTEGRATE,
    "every ref given belongs to this run": () => STAGE_REFS.every((name) => (claimed[name] ?? run[name]) === run[name]),
    "the three answers are stored": () =>
      [run.hypothesis_ref, run.reproduction_ref, run.falsification_ref].every(
        (ref) => world.get(ref).payload.task_ref === run.task_ref,
      ),
    "the three measurements run again alike": () =>
      [run.instrument_a_ref, run.instrument_b_ref, run.instrument_result_ref].map(bundleAt).every(reproduces),
    "the second measurement equals the first": () =>
      canonical(bundleAt(run.instrument_a_ref)) === canonical(bundleAt(run.instrument_b_ref)),
    "the result follows from the last measurement": () =>
      run.result_state === resultStateOf(bundleAt(run.instrument_result_ref).execution.result.all_prime),
    "the task made four steps and ended in the observatory": () => {
      const { subject_object_ref, lineage_length, current } = presenceAt(world, run.final_presence_ref);
      return subject_object_ref === run.task_ref && lineage_length === 4 && current.region_id === "observatory";
    },
    "the final hypothesis cites the task": () =>
      world.get<Hypothesis>(run.final_hypothesis_ref, HYPOTHESIS).payload.evidence_refs.includes(run.task_ref),
    "the closed experiment cites that hypothesis": () => {
      const { stage, hypothesis_refs } = world.get<Experiment>(run.final_experiment_ref, EXPERIMENT).payload;
      return stage === "CLOSED" && hypothesis_refs.includes(run.final_hypothesis_ref);
    },
    "the descendant names both and the result": () => {
      const { payload } = world.get(run.descendant_ref, DESCENDANT);
      return (["final_hypothesis_ref", "final_experiment_ref", "instrument_result_ref"] as const).every(
        (name) => payload[name] === run[name],
      );
    },
  };
  const problems = [...new Set(Object.entries(checks).flatMap(([claim, check]) => problemOf(claim, check)))];
  const status = problems.length === 0 ? "verified" : "failed";
  return { status, integration_ref, result_state: run.result_state, checks: Object.keys(checks), problems };
}
