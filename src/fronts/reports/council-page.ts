import { oneLine, shorten } from "../../core/text.ts";
import type { CastBallot } from "../../council/ballots/ballot.ts";
import { backed } from "../../council/outcome.ts";
import { placeOf } from "../../evidence/quotes.ts";
import type { PastCouncil } from "../../history/record.ts";
import { ABSTAIN } from "../../models/task.ts";
import { choiceInWords, firmness, headline, missingSeats, rosterNotes } from "../verdict-words.ts";
import { type Html, html, list, section } from "./html.ts";

type Round = { name: string; ballots: CastBallot[] };

const CELL_CHARS = 160;
const PHASE_ORDER = ["WHITE", "RED", "BLACK", "YELLOW", "GREEN", "BLUE"];

function roundsOf({ first_ballot, ballots, procedure, kind }: PastCouncil): Round[] {
  const name = procedure === "hats" ? "Ballot after discussion" : "Blind ballot";
  if (!first_ballot) return [{ name, ballots }];
  return [
    { name, ballots: first_ballot.ballots },
    { name: kind === "open" ? "Endorsement" : "After the exchange", ballots },
  ];
}

/** The mark says what the colour says, for those who cannot see it. */
function voteCell(council: PastCouncil, member: string, ballot?: CastBallot): Html {
  if (!ballot) return html`<td class="none">${council.not_asked.includes(member) ? "not asked" : "absent"}</td>`;
  const { answer } = council.result;
  const words = shorten(choiceInWords(ballot.choice, council), CELL_CHARS);
  if (ballot.choice === ABSTAIN || ballot.stand_in) return html`<td class="none">${words}</td>`;
  if (answer === null) return html`<td class="against">${words}</td>`;
  if (!backed(ballot).includes(answer)) return html`<td class="against">✗ ${words}</td>`;
  return html`<td class="for">✓ ${words}${ballot.choice !== answer && html` <span class="dim">and backs the answer</span>`}</td>`;
}

function voteTable(council: PastCouncil, rounds: Round[]): Html {
  const rows = council.roster.map(({ member_id }) => {
    const cast = rounds.map(({ ballots }) => ballots.find((ballot) => ballot.member_id === member_id));
    return html`<tr><th scope="row">${member_id}</th>${cast.map((ballot) => voteCell(council, member_id, ballot))}</tr>`;
  });
  const heads = rounds.map(({ name }) => html`<th>${name}</th>`);
  return html`<div class="wide"><table><thead><tr><th>Seat</th>${heads}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

const said = (who: string, text: string): Html => html`<p class="text"><b>${who}</b>\n${text}</p>`;

function transcript(council: PastCouncil, rounds: Round[]): Html[] {
  const phases = PHASE_ORDER.flatMap((phase) => {
    const texts = council.phase_submissions[phase]?.map(({ member_id, content }) => said(member_id, content));
    return texts ? html`<details><summary>${phase} phase</summary>${texts}</details>` : [];
  });
  const ballots = rounds.map(({ name, ballots: cast }) => {
    const reasons = cast.map(({ member_id, choice, rationale }) =>
      said(`${member_id}: ${choiceInWords(choice, council)}`, rationale),
    );
    return html`<details open><summary>${name}</summary>${reasons}</details>`;
  });
  return [...phases, ...ballots];
}

export function councilBody(council: PastCouncil): Html {
  const rounds = roundsOf(council);
  const { shown_chars, total_chars } = council.evidence_coverage;
  const quotes = council.result.citations.map(
    (citation) =>
      html`${citation.verified ? html`✓ <code>${placeOf(citation)}</code>` : html`<b>✗ not in the evidence</b>`} “${oneLine(citation.quote)}” <span class="dim">${citation.member_id}</span>`,
  );
  const count = (chars: number): string => chars.toLocaleString("en-US");
  const notes = [
    ...missingSeats(council).map(({ member_id, why }) => `${member_id}: ${why}`),
    ...(shown_chars < total_chars
      ? [`The seats saw ${count(shown_chars)} of ${count(total_chars)} characters of evidence.`]
      : []),
    ...rosterNotes(council),
  ];
  return html`<p class="text question">${council.question}</p>
${council.options.length > 0 && html`<p class="dim">Options: ${council.options.join(" · ")}</p>`}
<h1>${headline(council)}</h1>
<p>${firmness(council)}</p>
${voteTable(council, rounds)}
${section("Quotes", list(quotes))}
${section("Reasons", transcript(council, rounds))}
${section("Notes", list(notes))}`;
}
