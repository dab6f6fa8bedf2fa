import * as z from "zod/mini";
import { canonical } from "../../core/canonical.ts";
import { NexusError } from "../../core/errors.ts";
import { ObjectRef } from "../../core/fields.ts";
import { isSecretShaped, scrub } from "../../scrubber/scrub.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import type { Index } from "../../store/store.ts";
import { checkField } from "../check-field.ts";
import type { World, WorldObject } from "../world.ts";
import {
  EXPERIMENT,
  type Experiment,
  HYPOTHESIS,
  type Hypothesis,
  LINEAGE_SCHEMA,
  RELATION,
  type Relation,
  STAGES,
  STATES,
} from "./kinds.ts";
import { linkIndex } from "./links.ts";
import { experimentIndex, hypothesisIndex, relationIndex } from "./search.ts";

const MAX_TEXT = 4096;
const MAX_REFS = 128;
const MAX_METADATA_BYTES = 8192;

export const State = z.enum(STATES);
export const Stage = z.enum(STAGES);
export const RelationType = z.string().check(
  z.regex(/^[a-z][a-z0-9_.:-]{0,63}$/, "must be a lower-case name, such as cites"),
  z.refine((text) => !isSecretShaped(text), "looks like a secret. Use a plain name"),
);

const fault = (kind: string, message: string): NexusError => new NexusError(`world_persistence_${kind}`, message);

export function linked<Payload>(world: World, field: string, ref: string, type?: string): WorldObject<Payload> {
  const object = world.find(checkField(field, ObjectRef, ref, "world_persistence_invalid_ref"));
  if (!object) throw fault("not_found", `${field}: ${ref} is not in this world. Check the ref.`);
  if (type && object.object_type !== type)
    throw fault("invalid_lineage", `${field}: ${ref} is a ${object.object_type}. Give the ref of a ${type}.`);
  return object as WorldObject<Payload>;
}

function linkedAll(world: World, field: string, refs: string[], type?: string): string[] {
  if (refs.length > MAX_REFS) throw fault("limit", `${field} holds over ${MAX_REFS} refs. Give fewer.`);
  if (new Set(refs).size < refs.length) throw fault("invalid", `${field} repeats a ref. Give each once.`);
  return refs.map((ref) => linked(world, field, ref, type).object_id).sort();
}

function prose(field: string, text: string): { text: string; changed: boolean } {
  if (!text.trim() || text.length > 2 * MAX_TEXT || [...text].length > MAX_TEXT)
    throw fault("invalid", `${field} must hold 1 to ${MAX_TEXT} characters of text.`);
  return scrub(text);
}

function record<Fields extends object>(world: World, object_type: string, index: Index, fields: Fields) {
  const payload = { ...fields, schema: LINEAGE_SCHEMA, authority_effect: "none" };
  const provenance = { actor: "nexus", subsystem: "persistent-world" };
  return world.put({ object_type, payload, provenance }, [index, linkIndex]);
}

export function createRelation(world: World, fields: Relation) {
  checkField("relation_type", RelationType, fields.relation_type, "world_relation_invalid");
  linked(world, "source_ref", fields.source_ref);
  linked(world, "target_ref", fields.target_ref);
  const { value: metadata, summary } = scrubJson(fields.metadata);
  if (Buffer.byteLength(canonical(metadata)) > MAX_METADATA_BYTES)
    throw fault("limit", `metadata is over ${MAX_METADATA_BYTES} bytes. Store it as an object and relate to that.`);
  const relation = record(world, RELATION, relationIndex, { ...fields, metadata, semantic_effect: "none" });
  return { relation, secret_scrub: summary };
}

export function createHypothesis(world: World, fields: Hypothesis) {
  const code = "world_hypothesis_invalid";
  const state = checkField("state", State, fields.state, code);
  const { text: statement, changed } = prose("statement", fields.statement);
  const evidence_refs = linkedAll(world, "evidence_refs", fields.evidence_refs);
  const before = fields.previous_hypothesis_ref;
  const previous = before && linked<Hypothesis>(world, "previous_hypothesis_ref", before, HYPOTHESIS).payload;
  if (!previous && state !== "PROPOSED")
    throw new NexusError(code, `A hypothesis starts PROPOSED. To make one ${state}, name the one that it follows.`);
  if (previous && previous.state === "RETIRED")
    throw new NexusError(code, "A RETIRED hypothesis has no successor. Propose a new one.");
  if (previous && state === "PROPOSED")
    throw new NexusError(code, "A successor must be ACTIVE, CHALLENGED or RETIRED.");
  const state_semantics = "workflow_label_not_truth_classification";
  const hypothesis = record(world, HYPOTHESIS, hypothesisIndex, {
    ...fields,
    statement,
    evidence_refs,
    state_semantics,
  });
  return { hypothesis, secret_scrub: { changed } };
}

export function createExperiment(world: World, fields: Experiment) {
  const code = "world_experiment_invalid";
  const stage = checkField("stage", Stage, fields.stage, code);
  const title = prose("title", fields.title);
  const method = prose("method", fields.method);
  const refs = {
    hypothesis_refs: linkedAll(world, "hypothesis_refs", fields.hypothesis_refs, HYPOTHESIS),
    input_refs: linkedAll(world, "input_refs", fields.input_refs),
    result_refs: linkedAll(world, "result_refs", fields.result_refs),
  };
  const before = fields.previous_experiment_ref;
  const previous = before && linked<Experiment>(world, "previous_experiment_ref", before, EXPERIMENT).payload.stage;
  if (!previous && stage !== "PLANNED")
    throw new NexusError(code, `An experiment starts PLANNED. To make one ${stage}, name the one that it follows.`);
  if (previous === "CLOSED") throw new NexusError(code, "A CLOSED experiment has no successor. Plan a new one.");
  if (previous === "OBSERVED" && stage === "PLANNED")
    throw new NexusError(code, "An OBSERVED experiment cannot go back to PLANNED. Keep or advance its stage.");
  if (stage === "PLANNED" && refs.result_refs.length > 0)
    throw new NexusError(code, "A PLANNED experiment has no results. Add them in an OBSERVED successor.");
  if (stage !== "PLANNED" && refs.result_refs.length === 0)
    throw new NexusError(code, `An experiment that is ${stage} needs a result. Give its ref.`);
  const claim_boundary = "recorded_world_lineage_not_empirical_truth";
  const payload = { ...fields, ...refs, title: title.text, method: method.text, claim_boundary };
  return {
    experiment: record(world, EXPERIMENT, experimentIndex, payload),
    secret_scrub: { title_changed: title.changed, method_changed: method.changed },
  };
}
