import { Queue, QueueEvents } from "bullmq";
import type { Redis } from "ioredis";
import * as z from "zod/mini";
import { cancelled } from "../../core/errors.ts";
import { Answer, ATTEMPTS, type Call, PREFIX, queueName } from "./messages.ts";

const WATCH_MS = 1000;
/** Long enough for the only worker to be restarted. */
const UNSERVED_MS = 30_000;

const failure = (reason: string, message: string): Answer => ({ failure: { reason, message } });

const LOST = failure("unreachable", "The connection to the queue broke. Check its server.");
const GIVEN_UP = failure("worker_failed", "Several workers died during this call. Check their machines.");
const GARBLED = failure("worker_failed", "A worker's answer could not be read. Run the same NEXUS on every machine.");

/** The caller's end of one seat's queue. */
export class Line {
  readonly seat: string;
  readonly #queue: Queue;
  readonly #events: QueueEvents;
  readonly #waiting = new Map<string, { call: Call; receivers: ((answer: Answer) => void)[] }>();
  readonly #watch: NodeJS.Timeout;
  #servedAt = Date.now();
  /** What every call gets while none can be answered. */
  #down?: Answer;

  /** `since` is the server's time in milliseconds: no answer after it is missed. */
  constructor(connection: Redis, seat: string, since: number) {
    const options = { connection, prefix: PREFIX };
    const lose = (): void => this.#fail(LOST);
    // BullMQ sleeps five seconds when a read fails, which would hold up the exit. On this connection a read just waits.
    const listening = connection.duplicate({ retryStrategy: () => WATCH_MS });
    this.seat = seat;
    this.#queue = new Queue(queueName(seat), options).on("error", lose);
    this.#events = new QueueEvents(queueName(seat), { ...options, connection: listening, lastEventId: `${since}-0` })
      .on("completed", ({ jobId, returnvalue }) => this.#settle(jobId, returnvalue))
      .on("failed", ({ jobId }) => this.#settle(jobId, GIVEN_UP))
      // Another caller that sent the same call may have taken it away.
      .on("removed", ({ jobId }) => this.#enqueue(jobId).catch(lose))
      .on("error", lose);
    connection.on("end", lose);
    this.#watch = setInterval(() => this.#checkWorkers().catch(lose), WATCH_MS);
  }

  get unserved(): string {
    return `No worker serves ${this.seat}. Start one: nexus worker --queue URL -m ${this.seat}`;
  }

  async isServed(): Promise<boolean> {
    return (await this.#queue.getWorkersCount()) > 0;
  }

  /** A call with the same `id` that an earlier run left on the queue, answered or not, is taken up in its place. */
  send(id: string, call: Call, signal: AbortSignal): Promise<Answer> {
    if (this.#down) return Promise.resolve(this.#down);
    return new Promise((resolve, reject) => {
      const cancel = (): void => reject(cancelled());
      const receive = (answer: Answer): void => {
        signal.removeEventListener("abort", cancel);
        resolve(answer);
      };
      signal.addEventListener("abort", cancel);
      this.#waiting.set(id, { call, receivers: [...(this.#waiting.get(id)?.receivers ?? []), receive] });
      this.#enqueue(id).catch(() => this.#fail(LOST));
    });
  }

  /** Calls that no worker has begun are withdrawn, so that nobody pays for a run that was cancelled. */
  async close(): Promise<void> {
    clearInterval(this.#watch);
    const open = [...this.#waiting.keys()];
    this.#waiting.clear();
    await Promise.allSettled(
      open.map(async (id) => (await this.#queue.getJobState(id)) === "waiting" && this.#queue.remove(id)),
    );
    await Promise.allSettled([this.#events.close(), this.#queue.close()]);
  }

  async #enqueue(id: string): Promise<void> {
    const call = this.#waiting.get(id)?.call;
    if (!call) return;
    await this.#queue.add("call", call, { jobId: id, attempts: ATTEMPTS });
    const job = await this.#queue.getJob(id);
    if (job?.finishedOn) this.#settle(id, job.returnvalue ?? GIVEN_UP);
  }

  #settle(id: string, value: unknown): void {
    const receivers = this.#waiting.get(id)?.receivers;
    if (!receivers) return;
    this.#waiting.delete(id);
    for (const receive of receivers) receive(z.safeParse(Answer, value).data ?? GARBLED);
    // Not at once: the reply must reach the journal before it leaves the queue.
    setImmediate(() => this.#queue.remove(id).catch(() => {}));
  }

  #fail(answer: Answer): void {
    this.#down = answer;
    for (const { receivers } of this.#waiting.values()) for (const receive of receivers) receive(answer);
    this.#waiting.clear();
  }

  async #checkWorkers(): Promise<void> {
    if (this.#down === LOST) return;
    if (await this.isServed()) {
      this.#servedAt = Date.now();
      if (this.#down !== LOST) this.#down = undefined;
    } else if (Date.now() - this.#servedAt > UNSERVED_MS) this.#fail(failure("unreachable", this.unserved));
  }
}
