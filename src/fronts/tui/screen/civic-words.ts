import { plural } from "../../../core/text.ts";
import type { OutputOf } from "../../../runtime/runtime.ts";
import { table } from "../../cli/style.ts";

const HELD = { contained: "contained", returned: "returned", shadow_realm: "relieved" };

export function renderFailsafe({ members }: OutputOf<"failsafe.status">): string {
  const rows = Object.values(members)
    .flatMap(({ models }) => Object.values(models))
    .map(({ member_id, model_id, status, trigger_reason }) => [
      member_id,
      model_id,
      HELD[status],
      trigger_reason.replaceAll("_", " "),
    ]);
  return rows.length > 0 ? table([["SEAT", "MODEL", "STATE", "CAUSE"], ...rows]) : "No seat has been contained.";
}

export function renderCitizens({ citizens, counts, independence }: OutputOf<"citizen.status">): string {
  const rows = Object.values(citizens).map(({ citizen_id, model_id, status, current_region_id, proxy }) => [
    citizen_id,
    model_id,
    status,
    current_region_id,
    proxy?.standing_ballot ?? "",
  ]);
  const list =
    rows.length > 0
      ? table([["NAME", "MODEL", "STATUS", "REGION", "PROXY VOTES"], ...rows])
      : "Nobody is listed. Start with /citizen begin NICK.";
  const founding = independence.declared
    ? "Independence is declared."
    : `Independence needs ${independence.minimum_citizens} or more, and the consent of all.`;
  return `${list}\n${plural(counts.citizens, "citizen")}. ${founding}`;
}
