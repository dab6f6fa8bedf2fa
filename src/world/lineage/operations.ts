import * as z from "zod/mini";
import { AnyObject, Integer, ObjectRef, Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { PRESENCE_TYPES, type PresenceEvent } from "../presence/event.ts";
import { readEach } from "../read-each.ts";
import { objectOf, type WorldObject, worldService } from "../world.ts";
import { graphOf } from "./graph.ts";
import { type Experiment, type Hypothesis, LINEAGE_SCHEMA, type Relation, STAGES, STATES } from "./kinds.ts";
import { createExperiment, createHypothesis, createRelation, linked, RelationType, Stage, State } from "./records.ts";
import { experimentIndex, hypothesisIndex, relationIndex, searchLineage } from "./search.ts";

const SESSION = "council_session";
const Refs = z._default(z.array(z.string()), []);
const Previous = z._default(z.nullable(Text), null);
const SearchFields = { query: z.optional(z.string()), limit: z._default(Integer(1, 50), 20) };
const LIMIT_CODE = { limit: "world_persistence_limit" };

export const policy = operation({
  name: "world.persistence.policy",
  summary: "Show the states of a hypothesis and the stages of an experiment.",
  input: z.strictObject({}),
  run: () => ({ policy: { schema: LINEAGE_SCHEMA, hypothesis_states: STATES, experiment_stages: STAGES } }),
});

export const relationCreate = operation({
  name: "world.relation.create",
  summary: "Record how one object relates to another.",
  input: z.strictObject({
    relation_type: Text,
    source_ref: Text,
    target_ref: Text,
    metadata: z._default(AnyObject, {}),
  }),
  writes: true,
  run: (input, { use }) => createRelation(use(worldService), input),
});

export const hypothesisCreate = operation({
  name: "world.hypothesis.create",
  summary: "Propose a hypothesis, or follow one with its next state.",
  input: z.strictObject({ statement: Text, state: Text, evidence_refs: Refs, previous_hypothesis_ref: Previous }),
  writes: true,
  run: (input, { use }) => createHypothesis(use(worldService), input),
});

export const experimentCreate = operation({
  name: "world.experiment.create",
  summary: "Plan an experiment, or follow one with its next stage.",
  input: z.strictObject({
    title: Text,
    method: Text,
    stage: Text,
    hypothesis_refs: Refs,
    input_refs: Refs,
    result_refs: Refs,
    previous_experiment_ref: Previous,
  }),
  writes: true,
  run: (input, { use }) => createExperiment(use(worldService), input),
});

export const relationSearch = operation({
  name: "world.relation.search",
  summary: "Search relations, newest first.",
  input: z.strictObject({
    ...SearchFields,
    relation_type: z.optional(RelationType),
    source_ref: z.optional(ObjectRef),
    target_ref: z.optional(ObjectRef),
  }),
  codes: {
    ...LIMIT_CODE,
    relation_type: "world_relation_invalid",
    source_ref: "world_persistence_invalid_ref",
    target_ref: "world_persistence_invalid_ref",
  },
  run: (input, context) => searchLineage<Relation>(context, relationIndex, { ...input, label: input.relation_type }),
});

export const hypothesisSearch = operation({
  name: "world.hypothesis.search",
  summary: "Search hypotheses, newest first.",
  input: z.strictObject({ ...SearchFields, state: z.optional(State) }),
  codes: { ...LIMIT_CODE, state: "world_hypothesis_invalid" },
  run: (input, context) => searchLineage<Hypothesis>(context, hypothesisIndex, { ...input, label: input.state }),
});

export const experimentSearch = operation({
  name: "world.experiment.search",
  summary: "Search experiments, newest first.",
  input: z.strictObject({ ...SearchFields, stage: z.optional(Stage) }),
  codes: { ...LIMIT_CODE, stage: "world_experiment_invalid" },
  run: (input, context) => searchLineage<Experiment>(context, experimentIndex, { ...input, label: input.stage }),
});

type Seated = { question_ref: string; world_mode: { mode_id: string }; geometry_region: { region_id: string } };

function modeEvent({ object_id: event_ref, object_type, payload }: WorldObject) {
  if (object_type === SESSION) {
    const { world_mode, geometry_region, question_ref } = payload as Seated;
    return {
      event_ref,
      kind: SESSION,
      mode_id: world_mode.mode_id,
      region_id: geometry_region.region_id,
      question_ref,
    };
  }
  const { transition, region_id, subject_object_ref, previous_presence_ref } = payload as PresenceEvent;
  return { event_ref, kind: transition, mode_id: null, region_id, subject_object_ref, previous_presence_ref };
}

export const modeHistory = operation({
  name: "world.mode.history",
  summary: "List where Councils sat and objects moved, newest first.",
  input: z.strictObject({ limit: z._default(Integer(1, 50), 50) }),
  codes: LIMIT_CODE,
  run({ limit }, context) {
    const { store } = context.use(worldService);
    const places = store.latest([SESSION, ...PRESENCE_TYPES], limit);
    const events = readEach(context, places, (seq) => modeEvent(objectOf(store.at(seq))));
    return { events, returned: events.length, order: "newest_first" };
  },
});

export const graph = operation({
  name: "world.graph",
  summary: "Show an object's lineage: what it rests on, and what follows from it.",
  input: z.strictObject({ object_ref: Text, depth: z._default(Integer(1, 64), 4) }),
  run: ({ object_ref, depth }, context) =>
    graphOf(context, linked(context.use(worldService), "object_ref", object_ref), depth),
});
