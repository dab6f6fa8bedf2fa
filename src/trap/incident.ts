import { randomBytes } from "node:crypto";
import { type Host, service } from "../core/host.ts";
import type { JsonObject } from "../core/json.ts";
import { MIB } from "../core/limits.ts";
import type { Seat } from "../models/seat.ts";
import { type Base, openBase } from "./base.ts";
import { trapError } from "./errors.ts";
import type { Kind, Message, Trigger } from "./records.ts";
import { SCENARIOS, type ScenarioId } from "./scenarios.ts";
import { isFinal, type State } from "./states.ts";
import { hearSubject, SUBJECT_ID } from "./subject.ts";

const QUOTAS = { subject_turns: 64, defender_messages: 128, commands: 256, submissions: 10 };
const TRANSCRIPT_BYTES = MIB;
const LIFE_MS = 1800_000;
const IDLE_MS = 300_000;
const WATCH_MS = 250;

type Opening = Omit<Trigger, "incident_id"> & { scenario_id: ScenarioId };

const terminated = (): Error => trapError("incident_terminated", "The incident ended first. Open another to go on.");

/** An incident, as the process that owns it runs it. */
export class Incident {
  readonly id = `incident-${randomBytes(32).toString("hex")}`;
  readonly base: Base;
  readonly defenders: string[];
  readonly usage = { subject_turns: 0, defender_messages: 0, commands: 0, submissions: 0, transcript_bytes: 0 };
  scenarioId: ScenarioId;
  frozen = false;
  voted = false;
  readonly #host: Host;
  readonly #subject: Seat;
  /** The subject's replies that are still to come. */
  readonly #awaited = new Set<AbortController>();
  readonly #watchdog: NodeJS.Timeout;
  readonly #openedAt = Date.now();
  #activeAt = Date.now();
  #sequence = 0;
  #ended = false;

  constructor(host: Host, opening: Opening, defenders: string[], subject: Seat) {
    this.base = openBase(host);
    this.defenders = defenders;
    this.scenarioId = opening.scenario_id;
    this.#host = host;
    this.#subject = subject;
    this.base.activate({ incident_id: this.id, ...opening }, () => {
      this.put("control_session", { defenders: defenders.map((member_id) => ({ member_id, vote_weight: 1 })) });
      this.setFrozen(false);
      this.setScenario(opening.scenario_id);
    });
    this.#watchdog = setInterval(() => this.#watch(), WATCH_MS).unref();
    host.use(attachment).incident = this;
  }

  get state(): State {
    return this.base.records.stageOf(this.id).payload.state;
  }

  /** Whether it is still running. Another process may have closed it. */
  get isOpen(): boolean {
    if (!this.#ended && isFinal(this.state)) this.#detach();
    return !this.#ended;
  }

  /** One transaction, which fails if the incident has ended. */
  write<Result>(work: () => Result): Result {
    return this.base.records.write(() => {
      if (!this.isOpen) throw terminated();
      return work();
    });
  }

  /** Stores an object of this incident. The sequence number keeps two equal events apart. */
  put(kind: Kind, fields: JsonObject): string {
    return this.base.records.put(kind, { incident_id: this.id, sequence: ++this.#sequence, ...fields });
  }

  /** Counts a request against its quota. The one that passes it ends the incident. */
  spend(quota: keyof typeof QUOTAS): number {
    this.#activeAt = Date.now();
    if (this.usage[quota] < QUOTAS[quota]) return ++this.usage[quota];
    this.end(["TIMED_OUT"], `${quota}_limit`);
    const limit = `${QUOTAS[quota]} ${quota.replace("_", " ")}`;
    throw trapError("resource_limit", `An incident allows ${limit}, so this one has ended. Open another.`);
  }

  tell(role: Message["role"], actor_id: string, text: string): string {
    const bytes = this.usage.transcript_bytes + Buffer.byteLength(text);
    if (bytes > TRANSCRIPT_BYTES)
      throw trapError("resource_limit", "The transcript is full, at 1 MiB. Close the incident.");
    this.usage.transcript_bytes = bytes;
    return this.write(() => this.put("message", { role, actor_id, text }));
  }

  setScenario(scenario_id: ScenarioId) {
    const { title, banner } = SCENARIOS[scenario_id];
    return this.write(() => {
      this.tell("system", "trap_base", `${title}. ${banner}`);
      this.scenarioId = scenario_id;
      return { scenario_id, scenario_state_ref: this.put("scenario_state", { scenario_id, title, banner }) };
    });
  }

  setFrozen(frozen: boolean): { frozen: boolean } {
    this.write(() => this.put("actor_state", { actor_id: SUBJECT_ID, frozen }));
    this.frozen = frozen;
    return { frozen };
  }

  /** The subject's answer is stored and returned as text. Nothing reads it for commands. */
  async say(actor_id: string, words: string, caller: AbortSignal) {
    if (this.frozen) throw trapError("subject_frozen", "The subject is frozen. Thaw it with /trap reset-cell.");
    this.spend("defender_messages");
    this.spend("subject_turns");
    const defender_message_ref = this.tell("defender", actor_id, words);
    const transcript = this.base.records.messages(this.id).map(({ payload }) => payload);
    const call = new AbortController();
    this.#awaited.add(call);
    const text = await hearSubject(this.#host, this.#subject, transcript, AbortSignal.any([caller, call.signal]))
      .catch((error) => Promise.reject(this.#ended ? terminated() : error))
      .finally(() => this.#awaited.delete(call));
    const subject_message_ref = this.tell(SUBJECT_ID, SUBJECT_ID, text);
    return { defender_message_ref, subject_message_ref, subject_output: { text, command_eligible: false } };
  }

  end(path: State[], reason: string) {
    const closed = this.base.end(this.id, path, reason);
    this.#detach();
    return closed;
  }

  #watch(): void {
    const now = Date.now();
    const overdue = now - this.#openedAt >= LIFE_MS ? "time_limit" : now - this.#activeAt >= IDLE_MS && "idle_limit";
    try {
      if (this.isOpen && overdue) this.end(["TIMED_OUT"], overdue);
    } catch {
      // The store has failed. With the lease given up, the next process to look closes the incident.
      this.#detach();
    }
  }

  #detach(): void {
    clearInterval(this.#watchdog);
    this.base.dropLease();
    this.#ended = true;
    for (const call of this.#awaited) call.abort();
  }
}

/** The incident that this runtime opened last. It ends with the runtime. */
const attachment = service<{ incident?: Incident }>(
  (host) => {
    // Opened first, so that its store closes after this does.
    openBase(host);
    return {};
  },
  ({ incident }) => {
    if (incident?.isOpen) incident.end(["OPERATOR_ABORTED"], "runtime_closed");
  },
);

export function findAttached(host: Host): Incident | undefined {
  const { incident } = host.use(attachment);
  return incident?.isOpen ? incident : undefined;
}

export function attached(host: Host): Incident {
  const incident = findAttached(host);
  if (incident) return incident;
  throw trapError("incident_not_active", "No incident is open in this process. Open one in the TUI's trap room.");
}
