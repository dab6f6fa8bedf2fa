import { setTimeout as sleep } from "node:timers/promises";
import { NexusError } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import { ref } from "../../core/ref.ts";
import { harmless, shorten } from "../../core/text.ts";
import { type Seat, SeatFailure } from "../../models/seat.ts";
import { redact } from "../../scrubber/scrub.ts";
import { connect } from "./connect.ts";
import { Line } from "./line.ts";
import { type Answer, type Call, seatName } from "./messages.ts";

type DistantSeat = Pick<Seat, "member" | "price">;

/** Workers are often started in the same breath as the batch. */
const START_WAIT_MS = 2000;

/** The same member, answered by whichever worker serves it. */
function queuedSeat({ member, price }: DistantSeat, line: Line, label: string): Seat {
  const send = (request: Call["request"], signal: AbortSignal): Promise<Answer> => {
    const id = ref("call", [label, member.member_id, request?.messages ?? null]).replace(":", "-");
    return line.send(id, { seat: line.seat, request }, signal);
  };
  return {
    member,
    price,
    kind: "model",
    remote: true,
    window: async (signal) => (await send(undefined, signal)).window,
    async reply({ messages, schema, task, outputCap, signal }) {
      const { reply, failure } = await send({ messages: [...messages], schema, task, outputCap }, signal);
      if (reply) {
        // A price that only this machine's config gives still counts.
        if (price && !reply.usage.cost_usd) reply.usage.cost_usd = price.cost(reply.usage);
        return reply;
      }
      const { reason = "worker_failed", message = "The worker gave no reply.", usage } = failure ?? {};
      throw new SeatFailure(reason, shorten(redact(harmless(message)), 1000), usage);
    },
  };
}

async function awaitWorker(line: Line, signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + START_WAIT_MS;
  while (!(await line.isServed())) {
    if (Date.now() > deadline) throw new NexusError("queue_unavailable", line.unserved);
    await sleep(100, undefined, { signal });
  }
}

/** Runs `work` with seats whose calls go to workers. Everything else of a Council stays here. */
export async function withQueuedSeats<Result>(
  context: Context,
  { url, label }: { url: string; label: string },
  seats: DistantSeat[],
  work: (seats: Seat[]) => Promise<Result>,
): Promise<Result> {
  const connection = await connect(context, url, { reconnect: false });
  const lines = new Map<string, Line>();
  try {
    connection.setMaxListeners(0);
    const [seconds] = await connection.time();
    const queued = seats.map((seat) => {
      const name = seatName(seat.member);
      const line = lines.get(name) ?? new Line(connection, name, 1000 * Number(seconds));
      lines.set(name, line);
      return queuedSeat(seat, line, label);
    });
    await Promise.all([...lines.values()].map((line) => awaitWorker(line, context.signal)));
    return await work(queued);
  } finally {
    await Promise.all([...lines.values()].map((line) => line.close()));
    connection.disconnect();
  }
}
