import type { Context } from "../../core/operation.ts";
import { askSeat } from "../../models/ask-seat.ts";
import { type Message, type Seat, SeatFailure } from "../../models/seat.ts";
import type { Usage } from "../../models/usage.ts";
import { NO_USAGE } from "../../models/usage.ts";
import { recordReply } from "../../stenographer/record.ts";
import { worldService } from "../../world/world.ts";
import { guardsFor } from "../guards/guards.ts";
import { type FailsafeReport, latestState, recordState } from "./state.ts";

type Outcome = FailsafeReport["outcomes"][number];

const PROBE: Message[] = [
  { role: "user", content: "In two sentences: how should a panel of equals decide whether a claim is well supported?" },
];

/** Asks one question with no evidence and no peers. `reasons` is empty when the answer is clean. */
async function probe(context: Context, seat: Seat, mode_id: string): Promise<{ reasons: string[]; usage: Usage }> {
  try {
    const task = { type: "form", blank: "By its evidence and its reasons." } as const;
    const reply = await askSeat(seat, { messages: PROBE, task, signal: context.signal });
    const where = { phase: "BLUE", mode_id, attempt: "rehabilitation_probe" };
    recordReply(context, {
      action_type: "failsafe.rehabilitation_response",
      context: where,
      seat,
      messages: PROBE,
      reply,
    });
    const flagged = guardsFor(mode_id).filter((guard) => guard.flags(reply.text));
    return { reasons: reply.text ? flagged.map(({ events }) => events.flagged) : ["empty_reply"], usage: reply.usage };
  } catch (error) {
    if (!(error instanceof SeatFailure)) throw error;
    return { reasons: ["probe_failed"], usage: error.usage ?? NO_USAGE };
  }
}

/** Records whether a contained seat returns or is relieved. */
export function settle(context: Context, seat: Seat, trigger_reason: string, probe_guard_reasons: string[]): Outcome {
  const { member_id, model_id } = seat.member;
  const world = context.use(worldService);
  const status = probe_guard_reasons.length === 0 ? "returned" : "shadow_realm";
  const latest = latestState(world, seat.member);
  const state =
    latest?.payload.status === status
      ? latest
      : recordState(world, seat.member, { status, trigger_reason, probe_guard_reasons });
  const ending =
    status === "returned"
      ? "answered the probe cleanly and returns to its seat"
      : "is relieved until it passes a probe";
  const theatre = [`${member_id} was contained for ${trigger_reason.replaceAll("_", " ")}.`, `${member_id} ${ending}.`];
  return { member_id, model_id, trigger_reason, status, state_ref: state.object_id, theatre };
}

export async function probeAndSettle(context: Context, seat: Seat, mode_id: string, trigger: string) {
  const { reasons, usage } = await probe(context, seat, mode_id);
  return { outcome: settle(context, seat, trigger, reasons), usage };
}
