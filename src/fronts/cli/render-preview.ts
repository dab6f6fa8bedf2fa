import { harmless } from "../../core/text.ts";
import type { Preview } from "../../council/preview.ts";
import { usageInWords } from "../verdict-words.ts";
import { type Style, table, wrap } from "./style.ts";

/** The first prompt in full, and last what fits a screen: who would get it, and at what cost. */
export function renderPreview({ messages, recipients, estimate, warnings }: Preview, { paint, width }: Style): string {
  const rows = recipients.map((seat) => [
    seat.member_id,
    seat.remote ? `sent to ${seat.adapter_id}` : "on this machine",
    usageInWords(seat.estimate),
  ]);
  return [
    ...messages.flatMap(({ role, content }) => [paint("bold", `[${role}]`), harmless(content), ""]),
    paint("bold", "Dry run: nothing was sent or stored. Each of these seats would get the text above."),
    table(rows),
    ...warnings.flatMap((warning) => wrap(warning, width, "")),
    "",
    `Estimate if they agree: ${usageInWords(estimate.if_agreed)}`,
    `Estimate if they split: ${usageInWords(estimate.if_split)}`,
  ].join("\n");
}
