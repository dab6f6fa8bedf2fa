import { invalid, NexusError } from "../core/errors.ts";
import { worstCost } from "./estimate.ts";
import { dollars } from "./price.ts";
import { type RawReply, type Seat, SeatFailure, type SeatRequest } from "./seat.ts";
import { WaitingRoom } from "./waiting-room.ts";

/**
 * A limit on what any number of seats and runs may spend together. Each call first reserves the most that it could
 * cost, and waits if other calls hold the rest. One that can never fit throws `budget_exceeded`.
 */
export class Budget {
  readonly limitUsd: number;
  readonly #room = new WaitingRoom();
  #spent: number;
  #reserved = 0;
  #calls = 0;

  constructor(limitUsd: number, spentUsd = 0) {
    this.limitUsd = limitUsd;
    this.#spent = spentUsd;
  }

  /** A call that may have been billed, but did not say for how much, counts at its most. */
  get spentUsd(): number {
    return this.#spent;
  }

  /** The same seat, within this budget. A seat of unknown price is refused, since no limit could be kept. */
  wrap(seat: Seat): Seat {
    if (!seat.price) return seat;
    if (worstCost(seat, { messages: [] }) === null) {
      const cause = `The price of ${seat.member.member_id} is not known, so a cost limit cannot be kept.`;
      throw invalid(`${cause} Set the seat's price in config.toml, such as price = { input = 3, output = 15 }.`);
    }
    const { outputCap } = seat.price;
    return { ...seat, reply: (request) => this.#pay(seat, { ...request, outputCap }) };
  }

  async #pay(seat: Seat, request: SeatRequest): Promise<RawReply> {
    const most = worstCost(seat, request) ?? Number.POSITIVE_INFINITY;
    await this.#reserve(seat, most, request.signal);
    let cost = most;
    try {
      const reply = await seat.reply(request);
      cost = reply.usage.cost_usd ?? most;
      return reply;
    } catch (error) {
      if (error instanceof SeatFailure) cost = error.usage?.cost_usd ?? most;
      throw error;
    } finally {
      this.#spent += cost;
      this.#calls -= 1;
      // Exactly nothing when idle, or rounding could leave a call waiting for ever.
      this.#reserved = this.#calls === 0 ? 0 : this.#reserved - most;
      this.#room.wake();
    }
  }

  async #reserve({ member }: Seat, most: number, signal: AbortSignal): Promise<void> {
    let granted = false;
    await this.#room.until(() => {
      granted = this.#spent + this.#reserved + most <= this.limitUsd;
      if (!granted) return this.#spent + most > this.limitUsd;
      this.#reserved += most;
      this.#calls += 1;
      return true;
    }, signal);
    if (granted) return;
    const state = `${dollars(this.#spent)} of ${dollars(this.limitUsd)} is spent`;
    throw new NexusError(
      "budget_exceeded",
      `Stopped at the cost limit: ${state}, and the next call to ${member.member_id} could cost up to ${dollars(most)}. ` +
        "Raise the limit, or lower that seat's max_output_tokens. Replies already paid for are kept.",
    );
  }
}
