import { errorCode, NexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { ref } from "../core/ref.ts";
import { convene } from "../council/convene.ts";
import type { Procedure } from "../council/session.ts";
import { Budget } from "../models/budget.ts";
import { cheapestFirst } from "../models/estimate.ts";
import { type Seat, SeatFailure } from "../models/seat.ts";
import { addUsage, NO_USAGE } from "../models/usage.ts";
import { storeUploads } from "../world/documents.ts";
import { worldService } from "../world/world.ts";
import { findHeld, type Held, markHeld } from "./held.ts";
import { type Limit, limitTo, withOwnSignal } from "./pacing.ts";
import type { Question } from "./questions.ts";
import type { Seating } from "./seating.ts";

export type Rules = Pick<Seating, "concurrency" | "max_cost" | "label"> & {
  procedure: Procedure;
  stop_when_decided?: boolean;
};

/** `reused` if it was paid for earlier; `unsettled` if a later run should ask an absent seat again. */
export type Hearing = Held & { reused: boolean; unsettled: boolean };

/** Absences that asking again would only repeat, at a cost. */
const FINAL = ["refusal", "output_cap", "reply_too_large", "overflow", "unreadable_ballot"];
/** Absences that say nothing about the row, and all about the seat. */
const OUTAGES = [
  "unreachable",
  "auth_rejected",
  "payment_required",
  "not_found",
  "credential_unavailable",
  "rate_limited",
];
const OUTAGES_IN_A_ROW = 5;

/** Holds one Council for each distinct question, and none for a question that has had one. */
export class RowCouncils {
  /** What this run has spent, on failed rows too. */
  usage = NO_USAGE;
  /** Why no new row is asked any more. */
  stopped?: string;
  readonly #context: Context;
  readonly #rules: Rules;
  readonly #seats: Seat[];
  readonly #order?: string[];
  readonly #setup: string;
  readonly #settings: string;
  readonly #limit: Limit;
  readonly #underWay = new Map<string, Promise<Hearing>>();
  readonly #windows = new Map<Seat, Promise<number | undefined>>();
  readonly #outages = new Map<Seat, number>();

  constructor(context: Context, seats: Seat[], rules: Rules) {
    this.#context = context;
    this.#rules = rules;
    const budget = rules.max_cost === undefined ? undefined : new Budget(rules.max_cost);
    this.#seats = seats.map((seat) => budget?.wrap(seat) ?? seat);
    if (rules.stop_when_decided) this.#order = cheapestFirst(seats).map(({ member }) => member.member_id);
    this.#limit = limitTo(rules.concurrency);
    // Not their other settings: a model that has been given more time or a new price is the same model.
    const roster = seats
      .map(({ member }) => [member.member_id, member.adapter_id, member.model_id, member.endpoint].join(" "))
      .sort();
    this.#settings = ref(
      "settings",
      seats.map(({ member }) => member),
    );
    this.#setup = ref("setup", [roster, rules.procedure, Boolean(rules.stop_when_decided), rules.label]);
  }

  async hear(question: Question, warn: Context["warn"]): Promise<Hearing> {
    const key = ref("row", [this.#setup, question]);
    const twin = this.#underWay.get(key);
    if (twin) return { ...(await twin), reused: true };
    const held = findHeld(this.#context.use(worldService), key);
    // A seat that was absent for good gets another try once the user has changed a setting.
    const stands = held && (held.session.absent.length === 0 || held.settings === this.#settings);
    if (stands) return { ...held, reused: true, unsettled: false };
    if (this.stopped) throw new NexusError("batch_stopped", this.stopped);
    const hearing = withOwnSignal(this.#context.signal, (signal) =>
      this.#convene({ ...this.#context, signal, report: undefined, warn }, key, question),
    );
    this.#underWay.set(key, hearing);
    return hearing.finally(() => this.#underWay.delete(key));
  }

  async #convene(context: Context, key: string, { evidence, ...asked }: Question): Promise<Hearing> {
    const world = context.use(worldService);
    const ballot_costs: Held["ballot_costs"] = {};
    const settings = this.#settings;
    let hearing: Hearing | undefined;
    await convene(context, {
      ...asked,
      procedure: this.#rules.procedure,
      mode: "analytical",
      evidence_state: "UNTESTED",
      documents: evidence ? storeUploads(context, [{ name: "evidence", text: evidence }]) : [],
      seats: this.#seats.map((seat) => this.#paced(seat, ballot_costs)),
      askInOrder: this.#order,
      onStored({ object_id: session_ref, payload: session }, receipt_ref) {
        const row = { key, session_ref, receipt_ref, settings, ballot_costs };
        const unsettled = session.absent.some(({ code }) => !FINAL.includes(code));
        if (!unsettled) markHeld(world, row);
        hearing = { ...row, session, reused: false, unsettled };
        return session.absent.length === 0;
      },
    });
    return hearing as Hearing;
  }

  /** The seat, taking its turn among the run's calls, with the cost of its blind ballot noted in `costs`. */
  #paced(seat: Seat, costs: Held["ballot_costs"]): Seat {
    return {
      ...seat,
      window: (signal) => {
        const known = this.#windows.get(seat) ?? seat.window(signal);
        this.#windows.set(seat, known);
        return known;
      },
      reply: async (request) => {
        try {
          const reply = await this.#limit(() => {
            request.signal.throwIfAborted();
            return seat.reply(request);
          });
          const isFirst = !request.messages.some(({ role }) => role === "assistant");
          if (isFirst && reply.usage.cost_usd !== null) costs[seat.member.member_id] = reply.usage.cost_usd;
          this.usage = addUsage(this.usage, reply.usage);
          this.#outages.delete(seat);
          return reply;
        } catch (error) {
          if (errorCode(error) === "budget_exceeded") {
            this.stopped ??= (error as NexusError).message;
            throw new NexusError("batch_stopped", this.stopped);
          }
          if (error instanceof SeatFailure) this.#noteFailure(seat, error);
          throw error;
        }
      },
    };
  }

  /** With half the seats out of service every further row would fail too. */
  #noteFailure(seat: Seat, { reason, message, usage }: SeatFailure): void {
    this.usage = addUsage(this.usage, usage ?? NO_USAGE);
    if (!OUTAGES.includes(reason)) return;
    this.#outages.set(seat, (this.#outages.get(seat) ?? 0) + 1);
    const down = this.#seats.filter((each) => (this.#outages.get(each) ?? 0) >= OUTAGES_IN_A_ROW);
    if (2 * down.length < this.#seats.length) return;
    this.stopped ??= `Out of service: ${down.map(({ member }) => member.member_id).join(", ")}. ${message}`;
  }
}
