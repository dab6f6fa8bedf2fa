import type { Member } from "../models/member.ts";
import { pickBySeed } from "../models/pick.ts";
import type { Seat, SeatRequest } from "../models/seat.ts";
import { ABSTAIN } from "../models/task.ts";
import { FREE_CALL } from "../models/usage.ts";

export interface Script {
  adapter_id: string;
  model_id: string;
  text: string;
  /** Its vote on a proposition. It abstains on any other question. */
  disposition: string;
}

function say({ text, disposition }: Script, { task, messages }: SeatRequest): string {
  if (task.type === "pick") return pickBySeed(task.choices, messages);
  if (task.type === "form") return task.blank;
  if (task.type === "chat" || task.type === "phase") return text;
  return JSON.stringify({
    rationale: text,
    choice: task.type === "ballot" && task.kind === "proposition" ? disposition : ABSTAIN,
  });
}

/** A seat with fixed words and a fixed vote, which sits under another member's id. */
export function standIn(member: Member, script: Script): Seat {
  const { member_id, vote_weight, epistemic_privilege } = member;
  const { adapter_id, model_id } = script;
  return {
    member: {
      member_id,
      model_id,
      adapter_id,
      vote_weight,
      epistemic_privilege,
      deployment_metadata: {},
      capability_metadata: {},
    },
    kind: "stand_in",
    remote: false,
    window: async () => Number.POSITIVE_INFINITY,
    reply: async (request) => ({ text: say(script, request), usage: FREE_CALL }),
  };
}
