import { type Html, html } from "../../core/html.ts";
import type { Finding, Review } from "../../review/record.ts";
import { reviewHeadline, reviewNotes, reviewScope, support, withStatus } from "../review-words.ts";
import { list, section } from "./page-parts.ts";

function voteCell({ opinions, found_by }: Finding, member: string): Html {
  const vote = opinions.find(({ member_id }) => member_id === member)?.vote;
  const blind = found_by.includes(member) && html`<br><span class="dim">found it blind</span>`;
  if (!vote) return html`<td class="none">no vote</td>`;
  return vote === "reject"
    ? html`<td class="against">✗ reject${blind}</td>`
    : html`<td class="for">✓ ${vote}${blind}</td>`;
}

function voteTable({ result, roster }: Review): Html {
  const rows = result.findings.map(
    (finding) =>
      html`<tr><th scope="row">${finding.file}:${finding.line}<br><span class="dim">${finding.status}</span></th>${roster.map(({ member_id }) => voteCell(finding, member_id))}</tr>`,
  );
  const heads = roster.map(({ member_id }) => html`<th>${member_id}</th>`);
  return html`<div class="wide"><table><thead><tr><th>Finding</th>${heads}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

const card = (finding: Finding): Html => html`<div class="card">
<p><b>${finding.severity.toUpperCase()} ${finding.file}:${finding.line}</b> <span class="dim">${support(finding)}</span></p>
${finding.code && html`<p><code>${finding.code}</code></p>`}
<p>${finding.claim}</p>
${list(finding.opinions.map(({ member_id, vote, reason }) => html`<span class="dim">${member_id} (${vote}): ${reason}</span>`))}
</div>`;

export const reviewBody = (review: Review): Html => html`<p class="question">Review of ${reviewScope(review)}</p>
<h1>${reviewHeadline(review)}</h1>
${review.result.findings.length > 0 && voteTable(review)}
${section("Confirmed", withStatus(review, "confirmed").map(card))}
${section("Unconfirmed", withStatus(review, "unconfirmed").map(card))}
${section("Rejected", withStatus(review, "rejected").map(card))}
${section("Notes", list(reviewNotes(review)))}`;
