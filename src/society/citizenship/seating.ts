import { NexusError } from "../../core/errors.ts";
import type { Society } from "../../council/society.ts";
import { standIn } from "../../council/stand-in.ts";
import { worldService } from "../../world/world.ts";
import { findStanding, PROXY_MODEL } from "./registry.ts";

export const admit: Society["admit"] = async (context, { member }, modeId) => {
  const { member_id, model_id } = member;
  const standing = findStanding(context.use(worldService), member_id);
  if (standing?.citizen.model_id !== model_id) {
    throw new NexusError(
      "citizen_mode_requires_registration",
      `${member_id} is not registered with the model ${model_id}. Use citizen.begin, or choose a mode other than ${modeId}.`,
    );
  }
  const { status, proxy } = standing.citizen;
  if (status !== (modeId === "citizenship_parole" ? "parole" : "citizen")) {
    const why = status === "parole" ? "is on parole. Pass the exam first" : "has left parole. Choose another mode";
    throw new NexusError("citizen_mode_access_denied", `${member_id} ${why}.`);
  }
  if (!proxy || modeId !== "civic_bureaucracy") return undefined;
  const { standing_ballot } = proxy;
  return {
    seat: standIn(member, {
      adapter_id: "citizen_proxy",
      model_id: PROXY_MODEL,
      text: `A proxy sits here, with the standing ballot ${standing_ballot}. It has no view of its own.`,
      disposition: standing_ballot,
    }),
    replacement: {
      citizen_id: member_id,
      delegator_model_id: model_id,
      proxy_model_id: PROXY_MODEL,
      citizen_state_ref: standing.citizen_state_ref,
      standing_ballot,
    },
  };
};
