import { type Html, html } from "../../core/html.ts";
import { grouped, oneLine, shorten } from "../../core/text.ts";
import { placeOf } from "../../evidence/quotes.ts";
import type { PastCouncil } from "../../history/record.ts";
import { choiceInWords, firmness, headline, missingSeats, rosterNotes } from "../verdict-words.ts";
import { PHASE_ORDER, type Round, roundsOf, type Vote, voteOf } from "../vote-grid.ts";
import { list, section } from "./page-parts.ts";

const CELL_CHARS = 160;

/** The mark says what the colour says, for those who cannot see it. */
function voteCell({ side, backs, ...vote }: Vote): Html {
  const words = shorten(vote.words, CELL_CHARS);
  if (side === "none") return html`<td class="none">${words}</td>`;
  if (side === "split") return html`<td class="against">${words}</td>`;
  if (side === "against") return html`<td class="against">✗ ${words}</td>`;
  return html`<td class="for">✓ ${words}${backs && html` <span class="dim">and backs the answer</span>`}</td>`;
}

function voteTable(council: PastCouncil, rounds: Round[]): Html {
  const rows = council.roster.map(({ member_id }) => {
    const cells = rounds.map((round) => voteCell(voteOf(council, member_id, round)));
    return html`<tr><th scope="row">${member_id}</th>${cells}</tr>`;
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
  const notes = [
    ...missingSeats(council).map(({ member_id, why }) => `${member_id}: ${why}`),
    ...(shown_chars < total_chars
      ? [`The seats saw ${grouped(shown_chars)} of ${grouped(total_chars)} characters of evidence.`]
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
