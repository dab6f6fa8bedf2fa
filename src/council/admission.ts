import type { JsonObject } from "../core/json.ts";
import type { Context } from "../core/operation.ts";
import type { Seat } from "../models/seat.ts";
import { addUsage, NO_USAGE } from "../models/usage.ts";
import { worldService } from "../world/world.ts";
import { probeAndSettle } from "./failsafe/probe.ts";
import { type FailsafeReport, latestState, RELIEF_ADAPTER, RELIEF_MODEL, type Replacement } from "./failsafe/state.ts";
import { societyService } from "./society.ts";
import { standIn } from "./stand-in.ts";

const CIVIC_MODES = ["citizen_play", "civic_bureaucracy", "citizenship_parole"];

const RELIEF = {
  adapter_id: RELIEF_ADAPTER,
  model_id: RELIEF_MODEL,
  text: "This seat is relieved. Its stand-in takes no position.",
  disposition: "TEST_FURTHER",
};

export interface Admitted {
  /** Who really sits: the member, its relief or its proxy. */
  seat: Seat;
  failsafeStateRef: string | null;
  probeOutcome?: FailsafeReport["outcomes"][number];
  relief?: Replacement;
  proxy?: JsonObject;
}

/** Decides who takes each seat. A contained member is probed again first, and is relieved only while it fails. */
export async function admitSeats(context: Context, seats: Seat[], modeId: string) {
  const world = context.use(worldService);
  const society = context.use(societyService);
  const proxies = CIVIC_MODES.includes(modeId)
    ? await Promise.all(seats.map((seat) => society.admit(context, seat, modeId)))
    : [];
  let usage = NO_USAGE;

  async function admit(seat: Seat, index: number): Promise<Admitted> {
    const state = latestState(world, seat.member);
    const proxy = proxies[index];
    const own = proxy
      ? { seat: await society.voice(context, "civic_proxy", proxy.seat, modeId), proxy: proxy.replacement }
      : { seat };
    if (!state || state.payload.status === "returned") return { ...own, failsafeStateRef: state?.object_id ?? null };
    const probed = await probeAndSettle(context, seat, modeId, state.payload.trigger_reason);
    usage = addUsage(usage, probed.usage);
    const { member_id, model_id, status, state_ref } = probed.outcome;
    if (status === "returned") return { ...own, failsafeStateRef: state_ref, probeOutcome: probed.outcome };
    return {
      seat: await society.voice(context, "failsafe_relief", standIn(seat.member, RELIEF), modeId),
      failsafeStateRef: state_ref,
      relief: {
        member_id,
        original_model_id: model_id,
        replacement_model_id: RELIEF_MODEL,
        shadow_state_ref: state_ref,
        containment_status: status,
      },
    };
  }

  const admitted = await Promise.all(seats.map(admit));
  return { admitted, usage, citizenship: { civic_mode: modeId === "civic_bureaucracy", additional_votes_created: 0 } };
}
