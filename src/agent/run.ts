import { setTimeout as sleep, setImmediate as yieldToEvents } from "node:timers/promises";
import { NexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import { Cycle } from "./cycle/cycle.ts";
import { type Equipment, equip } from "./cycle/equipment.ts";
import { reportInterrupted } from "./cycle/intents.ts";
import { glanceAt } from "./cycle/phases.ts";
import { isUsageLimit, runCycle } from "./cycle/run-cycle.ts";
import { awakened } from "./cycle/senses.ts";
import { countOpenJobs, nextWork } from "./jobs/agenda.ts";
import { deferredItems, resumesByItself, testOf } from "./jobs/deferral.ts";
import { liveEscalations } from "./jobs/escalations.ts";
import { adopted } from "./peers/discovery.ts";
import { SlowClock } from "./slow-clock.ts";
import { mayThink, overBudget } from "./spending.ts";
import type { Activity, Agent } from "./store/agent.ts";
import { snapshot } from "./store/snapshots.ts";

export type Bounds = { cycles?: number; until_done: boolean };

export type Ending = "done" | "cycles" | "awaiting_operator" | "paused" | "stopped" | "signal";

const NAP_MS = 100;
/** How often a waiting agent looks outside its own file. */
const LOOK_MS = 1000;
const MAX_BACKOFF_MS = 300_000;
const BOUNDED_FAILURES = 3;
const SNAPSHOT = { cycles: 25, ms: 60_000 };

/** The loop of an agent whose lock is held. */
export class Run {
  cycles = 0;
  /** What it last waited for. */
  detail = "";
  readonly #context: Context;
  readonly #agent: Agent;
  readonly #bounds: Bounds;
  readonly #stops: number;
  readonly #clock: SlowClock;
  #equipped?: { key: string; equipment: Equipment };
  #lookedAt = 0;
  #failures = 0;
  #retryAt = 0;
  /** Set while the next call cannot fit the budget that it names. */
  #short?: { budget: number; message: string };
  #saved = { cycles: 0, at: Date.now() };

  constructor(context: Context, agent: Agent, bounds: Bounds) {
    this.#context = context;
    this.#agent = agent;
    this.#bounds = bounds;
    this.#stops = agent.get("stops");
    this.#clock = new SlowClock(context, agent);
  }

  async toEnd(): Promise<Ending> {
    const agent = this.#agent;
    agent.write(() => {
      const detail = "The last run ended without a word. Whatever its last cycle had not committed is gone.";
      if (agent.get("activity")) agent.log({ kind: "operator", action: "restart_marker", detail });
      reportInterrupted(agent);
      agent.set("activity", { status: "running", detail: "" });
    });
    try {
      for (;;) {
        const ending = await this.#turn();
        if (ending) return ending;
      }
    } catch (error) {
      if (this.#context.signal.aborted) return "signal";
      throw error;
    } finally {
      await this.#clock.idle();
      agent.write(() => {
        reportInterrupted(agent);
        agent.set("activity", null);
      });
      if (this.cycles > 0) snapshot(agent);
    }
  }

  get #isBounded(): boolean {
    return this.#bounds.until_done || this.#bounds.cycles !== undefined;
  }

  /** One cycle, or one nap. */
  async #turn(): Promise<Ending | undefined> {
    const agent = this.#agent;
    const { signal } = this.#context;
    signal.throwIfAborted();
    if (agent.get("stops") !== this.#stops) return "stopped";
    const paused = agent.get("paused");
    if (!paused && this.cycles !== this.#bounds.cycles && (await this.#isDue())) {
      await this.#cycle();
      return yieldToEvents(undefined);
    }
    const [status, detail] = this.#waitingFor();
    this.#show(status, detail);
    if (this.#isBounded && paused) return "paused";
    if (this.#isBounded && status !== "running") return status === "paused_no_jobs" ? "done" : "awaiting_operator";
    if (this.cycles === this.#bounds.cycles) return "cycles";
    return sleep(NAP_MS, undefined, { signal });
  }

  #moneyTrouble(): string | undefined {
    const stillShort = this.#short?.budget === this.#agent.spec.dials.budget;
    return overBudget(this.#agent) ?? (stillShort ? this.#short?.message : undefined);
  }

  async #isDue(): Promise<boolean> {
    const agent = this.#agent;
    if (Date.now() < this.#retryAt) return false;
    if (liveEscalations(agent).some(({ state }) => state !== "pending")) return true;
    const work = nextWork(agent);
    if (work && mayThink(agent) && !this.#moneyTrouble()) return true;
    const deferred = deferredItems(agent);
    if ((!work && deferred.length === 0) || Date.now() < this.#lookedAt + LOOK_MS) return false;
    this.#lookedAt = Date.now();
    const equipment = await this.#equipment();
    if (work && (await glanceAt(equipment, work)).some(({ run }) => run)) return true;
    // A wait that is counted in cycles needs cycles to pass, though they call no model.
    const counting = !work && deferred.some((item) => testOf(item).kind === "cycle_after");
    return counting || (await awakened(this.#context, agent, equipment)).length > 0;
  }

  #waitingFor(): [Activity, string] {
    const agent = this.#agent;
    const live = liveEscalations(agent);
    if (live.some(({ state }) => state !== "pending")) return ["running", ""];
    if (nextWork(agent)) {
      const money = this.#moneyTrouble();
      if (money) return ["paused_awaiting_operator", money];
      const until = Math.max(this.#retryAt, agent.get("resume_at_ms"));
      return ["running", until > Date.now() ? `Waiting for its seat until ${new Date(until).toISOString()}.` : ""];
    }
    const waiting = deferredItems(agent).find(resumesByItself);
    if (waiting) return ["running", `Item ${waiting.id} is deferred. ${waiting.unblock_condition}`];
    if (live.length > 0) return ["paused_awaiting_operator", `${plural(live.length, "escalation")} to decide.`];
    return [countOpenJobs(agent) > 0 ? "paused_awaiting_operator" : "paused_no_jobs", ""];
  }

  #show(status: Activity, detail: string): void {
    this.detail = detail;
    const shown = this.#agent.get("activity");
    if (shown?.status === status && shown.detail === detail) return;
    this.#agent.write(() => {
      this.#agent.set("activity", { status, detail });
      const isNews = status === "paused_awaiting_operator" && !this.#isBounded;
      if (isNews) this.#agent.log({ kind: "operator", action: "needed", detail });
    });
  }

  async #equipment(): Promise<Equipment> {
    const key = JSON.stringify([this.#agent.spec.seat, adopted(this.#agent)]);
    if (this.#equipped?.key !== key) {
      this.#equipped = { key, equipment: await equip(this.#context, this.#agent) };
      this.#short = undefined;
    }
    return this.#equipped.equipment;
  }

  async #cycle(): Promise<void> {
    const agent = this.#agent;
    this.#show("running", "");
    const cycle = new Cycle(this.#context, agent, await this.#equipment());
    const failure = await runCycle(cycle);
    this.cycles += 1;
    this.#clock.tick(cycle);
    if (this.cycles >= this.#saved.cycles + SNAPSHOT.cycles && Date.now() >= this.#saved.at + SNAPSHOT.ms) {
      snapshot(agent);
      this.#saved = { cycles: this.cycles, at: Date.now() };
    }
    if (failure?.code === "budget_exceeded") {
      this.#short = { budget: cycle.spec.dials.budget, message: `${failure.message} The limit is the dial "budget".` };
    } else if (failure && !isUsageLimit(failure)) this.#backOff(failure);
    else if (cycle.proposal) this.#failures = 0;
  }

  /** Somebody waits for a bounded run, so it gives up where another would go on trying. */
  #backOff(failure: NexusError): void {
    this.#failures += 1;
    if (this.#isBounded && this.#failures >= BOUNDED_FAILURES) {
      throw new NexusError(
        failure.code,
        `${this.#failures} cycles in a row failed, and the job is kept. ${failure.message}`,
      );
    }
    this.#retryAt = Date.now() + Math.min(MAX_BACKOFF_MS, 125 * 2 ** this.#failures);
  }
}
