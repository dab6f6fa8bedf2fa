export const TASK = "three_minds_task";
export const INTEGRATION = "three_minds_integration";
export const DESCENDANT = "three_minds_verified_descendant";
export const INTEGRATE = "three_minds.integration";

/** What an integration lists. */
export const STAGE_REFS = [
  "task_ref",
  "hypothesis_ref",
  "reproduction_ref",
  "falsification_ref",
  "instrument_a_ref",
  "instrument_b_ref",
  "instrument_result_ref",
  "final_hypothesis_ref",
  "final_experiment_ref",
  "final_presence_ref",
  "descendant_ref",
] as const;

export type StageRefs = Record<(typeof STAGE_REFS)[number], string>;
export type Integration = StageRefs & { result_state: string; relation_refs: string[] };

export const resultStateOf = (all_prime: boolean): string =>
  all_prime ? "NOT_FALSIFIED_WITHIN_INTEGER_FIXTURE" : "FALSIFIED_BY_INTEGER_FIXTURE";
