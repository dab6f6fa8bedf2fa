import type { Context } from "../core/operation.ts";
import { estimateCall } from "../models/estimate.ts";
import type { Message, Seat } from "../models/seat.ts";
import { addUsage, type Usage } from "../models/usage.ts";
import { PROCEDURE_STEPS } from "./procedures.ts";
import { ballotPrompt, paragraphs, phasePrompt } from "./prompts.ts";
import { agendaOf, type Summons } from "./summons.ts";

const TYPICAL_TURN: Message = { role: "user", content: "word ".repeat(160) };

/** What a Council would send to whom, and its likely cost. No model is asked, and nothing is stored. */
export async function previewOf(context: Context, summons: Summons) {
  const { procedure, seats } = summons;
  const { opening, form, excerpts, coverage } = await agendaOf(context, summons);
  const first = procedure === "hats" ? phasePrompt("WHITE") : ballotPrompt(form, excerpts.length > 0);
  const messages: Message[] = [
    { role: "system", content: opening.system },
    { role: "user", content: paragraphs(opening.briefing, first) },
  ];
  // Each round adds what every seat said to the next prompt.
  const over = (seat: Seat, rounds: number): Usage =>
    Array.from({ length: rounds }, (_, round) =>
      estimateCall(seat, [...messages, ...Array<Message>(round * seats.length).fill(TYPICAL_TURN)]),
    ).reduce(addUsage);
  const { turns } = PROCEDURE_STEPS[procedure];
  const fewest = Math.max(1, turns - 1);
  const most = procedure === "hats" && form.kind !== "open" ? fewest : turns;
  const recipients = seats.map((seat) => {
    const { member_id, model_id, adapter_id } = seat.member;
    return { member_id, model_id, adapter_id, remote: seat.remote, estimate: over(seat, fewest) };
  });
  const total = (rounds: number): Usage => seats.map((seat) => over(seat, rounds)).reduce(addUsage);
  return {
    messages,
    recipients,
    estimate: { if_agreed: total(fewest), if_split: total(most) },
    evidence_coverage: coverage,
    warnings: [] as string[],
  };
}

export type Preview = Awaited<ReturnType<typeof previewOf>>;
