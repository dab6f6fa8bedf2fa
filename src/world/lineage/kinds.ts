import type { JsonObject } from "../../core/json.ts";

export const LINEAGE_SCHEMA = "nexus-persistent-world/1";
export const RELATION = "world_relation";
export const HYPOTHESIS = "world_hypothesis";
export const EXPERIMENT = "world_experiment";
export const STATES = ["PROPOSED", "ACTIVE", "CHALLENGED", "RETIRED"] as const;
export const STAGES = ["PLANNED", "OBSERVED", "CLOSED"] as const;

export type Relation = { relation_type: string; source_ref: string; target_ref: string; metadata: JsonObject };

export type Hypothesis = {
  statement: string;
  state: string;
  evidence_refs: string[];
  previous_hypothesis_ref: string | null;
};

export type Experiment = {
  title: string;
  method: string;
  stage: string;
  hypothesis_refs: string[];
  input_refs: string[];
  result_refs: string[];
  previous_experiment_ref: string | null;
};
