import type { Context } from "../../core/operation.ts";
import type { Member } from "../../models/member.ts";
import { runInstrument } from "../../world/instruments/instruments.ts";
import { PRIMALITY } from "../../world/instruments/primality.ts";
import { createExperiment, createHypothesis, createRelation } from "../../world/lineage/records.ts";
import { referenceTo } from "../../world/presence/addresses.ts";
import { moveObject, placeObject } from "../../world/presence/presence.ts";
import { type World, worldService } from "../../world/world.ts";
import { TASK } from "./records.ts";

export type Task = { question: string; values: number[]; mode: string; members: Member[] };
export type Answer = { ref: string; member_id: string; response: string };

/** The objects of one run, and the newest link of each lineage that it extends. */
export class Workbench {
  readonly task_ref: string;
  readonly relation_refs: string[] = [];
  presence_ref = "";
  hypothesis_ref = "";
  experiment_ref = "";
  readonly #context: Context;
  readonly #world: World;
  readonly #task: Task;
  readonly #evidence: string[] = [];

  constructor(context: Context, task: Task) {
    this.#context = context;
    this.#world = context.use(worldService);
    this.#task = task;
    const minds = task.members.map(({ member_id, model_id, adapter_id }) => ({ member_id, model_id, adapter_id }));
    const { question, values, mode: mode_id } = task;
    const content = `The claim to test is that all of these values are prime: ${values.join(", ")}.`;
    this.task_ref = this.#show(TASK, { question, values, mode_id, minds, content });
  }

  store(object_type: string, payload: object): string {
    return this.#world.put({ object_type, payload, provenance: { actor: "nexus", subsystem: "three-minds" } })
      .object_id;
  }

  carryTo(region_id: string, address: string): void {
    const placement = { object_ref: this.task_ref, region_id, lattice_reference: referenceTo(address) };
    const { presence_event } = this.presence_ref
      ? moveObject(this.#world, { ...placement, previous_presence_ref: this.presence_ref })
      : placeObject(this.#world, placement);
    this.presence_ref = presence_event.object_id;
  }

  /** One mind answers, with everything shown so far as its evidence. */
  async hear(mind: number, object_type: string, instruction: string): Promise<Answer> {
    const { question, mode, members } = this.#task;
    const member = members[mind] as Member;
    const { member_id, model_id } = member;
    this.#context.report?.({ type: "round", name: `Mind ${"ABC"[mind]}` });
    const request = { member, mode, message: `${question}\n\n${instruction}`, evidence_refs: [...this.#evidence] };
    const { response } = (await this.#context.call("actor.chat", request)) as { response: string };
    this.#context.report?.({ type: "seat", member_id, state: "answered" });
    return {
      member_id,
      response,
      ref: this.#show(object_type, { task_ref: this.task_ref, member_id, model_id, content: response }),
    };
  }

  measure(object_type: string, mind: string, values: number[]) {
    const bundle = runInstrument(PRIMALITY, { values });
    const { result } = bundle.execution;
    const composites = result.results.flatMap(({ value, smallest_factor: factor }) =>
      factor ? `${value} is divisible by ${factor}` : [],
    );
    const finding = result.all_prime ? "all are prime" : `not all are prime: ${composites.join(", ")}`;
    // `content` is what a seat reads of an object.
    const content = `The measurement tested the values ${values.join(", ")}, and found that ${finding}.`;
    return { ...result, ref: this.#show(object_type, { task_ref: this.task_ref, mind, bundle, content }) };
  }

  /** Takes the hypothesis and its experiment one step on. */
  advance(state: string, stage: string, answer: Answer, result_refs: string[]): void {
    this.hypothesis_ref = createHypothesis(this.#world, {
      statement: `All of these integers are prime: ${this.#task.values.join(", ")}.`,
      state,
      evidence_refs: [this.task_ref, answer.ref, ...result_refs],
      previous_hypothesis_ref: this.hypothesis_ref || null,
    }).hypothesis.object_id;
    this.experiment_ref = createExperiment(this.#world, {
      title: "Three Minds",
      method: `Run ${PRIMALITY} twice on all values but the last, then on all of them.`,
      stage,
      hypothesis_refs: [this.hypothesis_ref],
      input_refs: [this.task_ref],
      result_refs,
      previous_experiment_ref: this.experiment_ref || null,
    }).experiment.object_id;
  }

  relate(source_ref: string, relation_type: string, target_ref: string): void {
    const { relation } = createRelation(this.#world, { relation_type, source_ref, target_ref, metadata: {} });
    this.relation_refs.push(relation.object_id);
  }

  /** Stores an object that every later mind will read. */
  #show(object_type: string, payload: object): string {
    const ref = this.store(object_type, payload);
    this.#evidence.push(ref);
    return ref;
  }
}
