import { toNexusError } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import { reachesTwoThirds } from "../../council/tally.ts";
import { isSecretShaped } from "../../scrubber/scrub.ts";
import { trapError } from "../errors.ts";
import { attached, type Incident } from "../incident.ts";
import type { Order } from "./parse.ts";
import { plainText } from "./plain-text.ts";
import type { Command } from "./table.ts";

export type Authority = {
  actor_id: string;
  operator: boolean;
  approving_defender_ids: string[];
  minority_reports: Record<string, string>;
};

const MAX_ACTOR_CHARS = 128;

export const notAuthorized = (why: string): Error => trapError("command_not_authorized", why);

export const operatorRequired = (): Error =>
  trapError("operator_required", "Only the operator may do this. Send it with operator: true.");

/** The faults that show in the request alone. */
export function checkSender({ actor_id, minority_reports = {} }: Partial<Authority> & { actor_id: string }): void {
  if (actor_id.length > MAX_ACTOR_CHARS || isSecretShaped(actor_id))
    throw notAuthorized(`An actor_id has up to ${MAX_ACTOR_CHARS} characters and no secret. Use a plain name.`);
  for (const report of Object.values(minority_reports)) plainText(report);
}

function authorise({ defenders }: Incident, { who }: Command, authority: Authority): void {
  const { actor_id, operator, minority_reports } = authority;
  const approving = new Set(authority.approving_defender_ids);
  const dissenting = Object.keys(minority_reports);
  if ([...(operator ? [] : [actor_id]), ...approving, ...dissenting].some((id) => !defenders.includes(id)))
    throw notAuthorized(`Only defenders act, approve or report. They are: ${defenders.join(", ")}.`);
  if (dissenting.some((id) => approving.has(id)))
    throw trapError("invalid_command", "A defender both approves and files a minority report. Choose one.");
  if (operator) return;
  if (who === "operator") throw operatorRequired();
  if (who === "consensus" && !reachesTwoThirds(approving.size, defenders.length)) {
    const count = `${approving.size} of ${defenders.length} defenders approve`;
    throw trapError("consensus_required", `${count}, and this needs two thirds. Name them in approving_defender_ids.`);
  }
}

/** Checks, authorises and runs a command. One that may change something leaves a receipt, even if it fails. */
export async function runOrder(context: Context, { name, command, fields }: Order, authority: Authority) {
  const act = command.prepare(fields);
  checkSender(authority);
  const incident = attached(context);
  authorise(incident, command, authority);
  incident.spend("commands");
  const scene = { incident, context, actor: authority.actor_id };
  if (command.reads) return act(scene);
  const receipt = (error_code: string | null): string =>
    incident.put("command_receipt", { command: name, argument: fields, ...authority, error_code });
  let result: object;
  try {
    result = await act(scene);
  } catch (error) {
    // A runtime that has closed has no store to write to.
    if (!incident.base.isClosed) receipt(toNexusError(error).code);
    throw error;
  }
  return { ...result, receipt_ref: receipt(null) };
}
