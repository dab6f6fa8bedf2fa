import type { Host } from "../core/host.ts";
import { ref } from "../core/ref.ts";
import type { Message, Reply, Seat } from "../models/seat.ts";
import { secretTypes } from "../scrubber/scrub.ts";
import type { Action, ActionType, Output } from "./ledger.ts";
import { stenographerService } from "./stenographer.ts";

export interface Observation {
  action_type: ActionType;
  context: Partial<Action["context"]> & { attempt: string };
  seat: Seat;
  /** The prompt, of which only a hash is kept. */
  messages: readonly Message[];
  reply: Reply;
  /** What the reply was read as, if not plain text. */
  output?: Output;
}

/** Notes one model output in the ledger. Call it after every reply from `askSeat`. */
export function recordReply(host: Host, { action_type, context, seat, messages, reply, output }: Observation): void {
  const time = new Date();
  host.use(stenographerService).observe(() => {
    const { member_id, model_id, adapter_id } = seat.member;
    const stored = output ?? { kind: "text", text: reply.text };
    const action: Action = {
      action_type,
      actor: { member_id, model_id, adapter_id, actor_kind: seat.kind },
      context: {
        session_id: null,
        phase: null,
        mode_id: null,
        geometry_region_id: null,
        evidence_snapshot_ref: null,
        synthetic_context: false,
        stimulus_ref: ref("stimulus", messages),
        ...context,
      },
      output: {
        ...stored,
        stored_char_count: [...(stored.kind === "text" ? stored.text : stored.rationale)].length,
        secret_scrubbed: reply.redactions.length > 0,
        scrubbed_types: secretTypes(reply.redactions),
      },
    };
    return { recorded_at_utc: time.toISOString(), action };
  });
}
