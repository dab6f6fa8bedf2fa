import { NexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { ref } from "../core/ref.ts";
import { type Seat, SeatFailure } from "../models/seat.ts";
import { addUsage, type Usage } from "../models/usage.ts";
import { Chair, type Setting } from "./chair.ts";
import { journalService } from "./journal.ts";
import type { Absence } from "./session.ts";

/** The seats of one run. Rounds are blind: all seats are asked at once, and none hears another until the round ends. */
export class Panel {
  readonly chairs: Chair[];
  readonly #context: Context;
  readonly #run: string;
  readonly #failures = new Map<Chair, SeatFailure>();

  constructor(context: Context, seats: Seat[], setting: Setting, opening: { system: string; briefing: string }) {
    this.#context = context;
    this.#run = setting.session_id;
    this.chairs = seats.map((seat) => new Chair(context, seat, setting, opening));
  }

  get absent(): Absence[] {
    return this.chairs.flatMap((chair) => {
      const failure = this.#failures.get(chair);
      return failure ? { member_id: chair.id, code: failure.reason, message: failure.message } : [];
    });
  }

  get usage(): Usage {
    return this.chairs.map(({ usage }) => usage).reduce(addUsage);
  }

  /** What the present seats give, in roster order. A seat that fails is absent from here on. */
  async round<Value>(name: string, work: (chair: Chair) => Promise<Value>, chairs = this.chairs): Promise<Value[]> {
    const { report } = this.#context;
    report?.({ type: "round", name });
    const present = chairs.filter((chair) => !this.#failures.has(chair));
    // Every call is left to finish, so that what was paid for is in the journal even if the run then fails.
    const settled = await Promise.allSettled(
      present.map(async (chair): Promise<Value[]> => {
        report?.({ type: "seat", member_id: chair.id, state: "thinking" });
        try {
          const value = await work(chair);
          report?.({ type: "seat", member_id: chair.id, state: "answered" });
          return [value];
        } catch (error) {
          if (!(error instanceof SeatFailure)) throw error;
          this.#failures.set(chair, error);
          report?.({ type: "seat", member_id: chair.id, state: "absent", detail: error.message });
          return [];
        }
      }),
    );
    const values = settled.flatMap((each) => {
      if (each.status === "rejected") throw each.reason;
      return each.value;
    });
    if (2 * this.#failures.size >= this.chairs.length) throw this.#noQuorum();
    return values;
  }

  /** The items in an order of this seat's own, fixed by the frozen inputs, so that no position favours anyone. */
  shuffled<Item>(chair: Chair, round: string, items: Item[]): Item[] {
    let state = Number.parseInt(ref("order", `${this.#run} ${chair.id} ${round}`).slice(-8), 16);
    const draw = (): number => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return state / 2 ** 32;
    };
    const left = [...items];
    return items.flatMap(() => left.splice(Math.floor(draw() * left.length), 1));
  }

  /** Call it once the result is stored: the journal has then done its job, unless the run is to be taken up again. */
  adjourn(settled = true): void {
    if (settled && this.chairs.some(({ seat }) => seat.kind === "model"))
      this.#context.use(journalService).forget(this.#run);
    const redacted = this.chairs.filter(({ redactions }) => redactions > 0).map(({ id }) => id);
    if (redacted.length > 0) this.#context.warn(`Redacted a secret in the replies of ${redacted.join(", ")}.`);
  }

  #noQuorum(): NexusError {
    const { absent } = this;
    const causes = [...new Set(absent.map(({ message }) => message))].map((cause) => {
      const seats = absent.filter(({ message }) => message === cause).map(({ member_id }) => member_id);
      return `${seats.join(", ")}: ${cause}`;
    });
    return new NexusError(
      "adapter_unavailable",
      `${absent.length} of ${this.chairs.length} seats are absent. ${causes.join(" ")}`,
    );
  }
}
