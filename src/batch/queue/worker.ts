import { once } from "node:events";
import { type Job, Worker } from "bullmq";
import * as z from "zod/mini";
import { toNexusError } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import { askSeat } from "../../models/ask-seat.ts";
import { type Seat, SeatFailure } from "../../models/seat.ts";
import { redact } from "../../scrubber/scrub.ts";
import { openSeat } from "../../seats/open-seat.ts";
import { type RosterChoice, resolveMembers } from "../../seats/roster.ts";
import { limitTo } from "../pacing.ts";
import { connect } from "./connect.ts";
import { type Answer, ATTEMPTS, Call, PREFIX, queueName, seatName } from "./messages.ts";

type Shift = RosterChoice & { queue: string; concurrency: number; lease_seconds: number };

/** A caller removes each answer once it has it. This is for those whose caller never came back. */
const KEEP = { age: 24 * 3600 };
const MAX_HANDOVERS = 3;
const REST_MS = 2000;

async function answer(seat: Seat, data: unknown): Promise<Answer> {
  // A call that has begun is paid for, so stopping the worker lets it finish.
  const { signal } = new AbortController();
  try {
    const call = z.safeParse(Call, data).data;
    if (call?.seat !== seatName(seat.member))
      throw new SeatFailure("refused_seat", "The worker was not started with that seat. Add it with -m.");
    if (!call.request) return { window: await seat.window(signal) };
    const { text, usage } = await askSeat(seat, { ...call.request, signal });
    return { reply: { text, usage } };
  } catch (error) {
    const message = redact(toNexusError(error).message);
    const { reason, usage } = error instanceof SeatFailure ? error : { reason: "worker_failed", usage: undefined };
    return { failure: { reason, message, usage } };
  }
}

/** A worker that fails at once would otherwise take every call from those that can answer. */
async function rest(worker: Worker): Promise<void> {
  if (worker.isPaused()) return;
  await worker.pause(true);
  setTimeout(() => worker.closing || worker.resume().catch(() => {}), REST_MS).unref();
}

/** Serves the seats until the signal aborts. A worker keeps nothing: no world, no ledger, no journal. */
export async function serve(context: Context, shift: Shift) {
  const seats = await Promise.all(resolveMembers(context, shift).map((member) => openSeat(context, member)));
  const connection = await connect(context, shift.queue, { reconnect: true });
  const limit = limitTo(shift.concurrency);
  const lease = 1000 * shift.lease_seconds;
  const totals = { answered: 0, failed: 0 };

  const workers = seats.map((seat) => {
    const member_id = seatName(seat.member);
    const take = async ({ data, attemptsMade }: Job): Promise<Answer> => {
      const given = await limit(() => answer(seat, data));
      if (given.failure?.reason === "unreachable" && attemptsMade + 1 < ATTEMPTS) {
        // Nothing was sent, so another worker may try.
        await rest(worker);
        throw new Error(given.failure.message);
      }
      if (given.reply) totals.answered += 1;
      if (given.failure) totals.failed += 1;
      const detail = given.failure?.message;
      if (!given.window) context.report?.({ type: "seat", member_id, state: detail ? "absent" : "answered", detail });
      return given;
    };
    const options = {
      connection,
      prefix: PREFIX,
      concurrency: shift.concurrency,
      lockDuration: lease,
      stalledInterval: lease / 2,
      maxStalledCount: MAX_HANDOVERS,
      removeOnComplete: KEEP,
      removeOnFail: KEEP,
    };
    // The connection mends itself, and a call that was cut off goes to another worker.
    const worker: Worker = new Worker(queueName(member_id), take, options).on("error", () => {});
    return worker;
  });

  const served = seats.map(({ member }) => seatName(member));
  try {
    await Promise.all(workers.map((worker) => worker.waitUntilReady()));
    context.report?.({ type: "round", name: `Serving ${served.join(", ")}` });
    if (!context.signal.aborted) await once(context.signal, "abort");
  } finally {
    await Promise.all(workers.map((worker) => worker.close(connection.status !== "ready")));
    connection.disconnect();
  }
  return { seats: served, ...totals };
}
