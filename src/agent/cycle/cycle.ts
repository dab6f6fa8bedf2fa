import type { Context } from "../../core/operation.ts";
import type { Work } from "../jobs/agenda.ts";
import type { Escalation } from "../jobs/escalations.ts";
import type { Memory } from "../memory/memory.ts";
import type { Spec } from "../spec.ts";
import type { Agent } from "../store/agent.ts";
import type { TraceEvent } from "../store/trace.ts";
import type { Discernment, Perceived, Proposal, RppPrompt } from "../substrate/index.ts";
import type { Equipment } from "./equipment.ts";
import type { Sense } from "./senses.ts";
import type { Step } from "./steps.ts";

/** One cycle as it goes. Phases read the file freely, but what they write is staged, and commits at the end as one. */
export class Cycle {
  readonly context: Context;
  readonly agent: Agent;
  readonly equipment: Equipment;
  readonly spec: Spec;
  readonly number: number;

  /** The decision of the operator that this cycle carries out. Such a cycle calls no model. */
  decided?: Escalation;
  work?: Work;
  senses: Sense[] = [];
  steps: Step[] = [];
  memories: Memory[] = [];
  grounding?: { prompt: RppPrompt; perceived: Perceived; inView: Set<number> };
  proposal?: Proposal;
  discernment?: Discernment;
  step?: Step;
  passedAnItem = false;

  readonly #staged: (() => void)[] = [];

  constructor(context: Context, agent: Agent, equipment: Equipment) {
    this.context = context;
    this.agent = agent;
    this.equipment = equipment;
    this.spec = agent.spec;
    this.number = agent.get("cycle") + 1;
  }

  stage(write: () => void): void {
    this.#staged.push(write);
  }

  log(event: TraceEvent): void {
    const at_ms = Date.now();
    this.stage(() => this.agent.trace.append(this.number, { at_ms, ...event }));
  }

  commit(): void {
    this.agent.write(() => {
      this.agent.set("cycle", this.number);
      for (const write of this.#staged) write();
    });
  }
}
