import { setTimeout as sleep } from "node:timers/promises";
import { StatusFailure } from "./status-failure.ts";
import { WaitingRoom } from "./waiting-room.ts";

const MOST_AT_ONCE = 1024;
const RETRIES = 3;
const FIRST_DELAY_MS = 500;
/** A provider that names a longer delay will not serve this run. */
const LONGEST_DELAY_MS = 120_000;
const CALM_MS = 5000;

/** The calls in flight to one endpoint. Each 429 halves how many there may be, and successes slowly raise it again. */
export class Gate {
  readonly #room = new WaitingRoom();
  #limit = MOST_AT_ONCE;
  #active = 0;
  #retrying = 0;
  #closedUntil = 0;

  /** Runs a call in its turn, and again if it was turned away unbilled. */
  async pass<Result>(signal: AbortSignal, call: () => Promise<Result>): Promise<Result> {
    let retries = 0;
    try {
      for (;;) {
        try {
          return await this.#inTurn(signal, call);
        } catch (error) {
          if (!(error instanceof StatusFailure && error.turnedAway) || retries === RETRIES) throw error;
          const delay = Math.max(0, error.delayMs ?? FIRST_DELAY_MS * 2 ** retries * (1 + Math.random() / 4));
          if (delay > LONGEST_DELAY_MS) throw error;
          if (error.reason === "rate_limited") this.#closedUntil = Math.max(this.#closedUntil, Date.now() + delay);
          if (retries === 0) this.#retrying += 1;
          retries += 1;
          await sleep(delay, undefined, { signal: AbortSignal.any([signal]) });
        }
      }
    } finally {
      if (retries > 0) this.#retrying -= 1;
    }
  }

  #enter(): boolean {
    if (this.#active + 1 > this.#limit) return false;
    this.#active += 1;
    return true;
  }

  async #inTurn<Result>(signal: AbortSignal, call: () => Promise<Result>): Promise<Result> {
    await this.#room.until(() => this.#enter(), signal);
    try {
      const closedMs = this.#closedUntil - Date.now();
      if (closedMs > 0) await sleep(closedMs, undefined, { signal: AbortSignal.any([signal]) });
      const result = await call();
      // Not while a call is being retried, or it could lose every one of its tries to our own probing.
      const calm = this.#retrying === 0 && Date.now() > this.#closedUntil + CALM_MS;
      if (calm) this.#limit = Math.min(MOST_AT_ONCE, this.#limit + 1 / this.#limit);
      return result;
    } catch (error) {
      if (error instanceof StatusFailure && error.reason === "rate_limited") {
        this.#limit = Math.max(1, Math.min(this.#limit, this.#active) / 2);
      }
      throw error;
    } finally {
      this.#active -= 1;
      // Later, so that a 429 has closed the gate before the next call goes through it.
      setImmediate(() => this.#room.wake());
    }
  }
}
