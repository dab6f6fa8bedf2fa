import { harmless, oneLine, shorten } from "../../core/text.ts";
import type { Verdict } from "../../council/verdict.ts";
import { choiceInWords, firmness, headline, missingSeats, rosterNotes, sides } from "../verdict-words.ts";

const FOOTER = "\n\n---\n\n**Council:** ";
const BRIEF_CHARS = 400;

const brief = (text: string): string => shorten(oneLine(text), BRIEF_CHARS);

/** A verdict as a chat message: the answer in a seat's own words, and under a rule how it was reached. */
export function chatAnswer(verdict: Verdict): string {
  const { supporters, dissenters } = sides(verdict);
  const lead = headline(verdict);
  const reasons = supporters[0]?.rationale ?? "";
  const stance = verdict.result.answer === null ? "Position of" : "Dissent from";
  const lines = [
    ...dissenters.map(
      ({ member_id, choice, rationale }) =>
        `${stance} ${member_id}: ${brief(`${choiceInWords(choice, verdict)}${rationale && ` (${rationale})`}`)}`,
    ),
    ...missingSeats(verdict).map(({ member_id, why }) => `${member_id}: ${why}`),
    ...verdict.warnings,
    ...rosterNotes(verdict),
    `Receipt: \`${verdict.receipt_ref}\``,
  ];
  const answer = reasons.startsWith(lead) ? reasons : `${lead}\n\n${reasons}`.trimEnd();
  return harmless(`${answer}${FOOTER}${firmness(verdict)}\n\n${lines.map((line) => `- ${line}`).join("\n")}`);
}

/** Clients send earlier answers back. The footer names seats, and seats are not to know who said what. */
export function withoutFooter(message: string): string {
  const at = message.lastIndexOf(FOOTER);
  return at === -1 ? message : message.slice(0, at);
}
