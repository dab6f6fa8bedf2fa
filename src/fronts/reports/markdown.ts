import { harmless, oneLine } from "../../core/text.ts";
import type { Finding, Review } from "../../review/record.ts";
import { objections, reviewHeadline, reviewNotes, reviewScope, support, withStatus } from "../review-words.ts";
import { usageInWords } from "../verdict-words.ts";

function codeSpan(text: string): string {
  const line = oneLine(harmless(text));
  const longestRun = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const ticks = "`".repeat(longestRun + 1);
  return longestRun > 0 ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** Text that stays text in a pull request: no markup, and no link, picture or mention that a model planted. */
const markdownText = (text: string): string =>
  oneLine(harmless(text))
    .replace(/[\\`*_[\]<>&~|$!]|^[-+]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(/[@#]|:(?=\/\/)|(?<=www)\./gi, "$&\u2060")
    .replace(/^#/, "\\#");

const item = (finding: Finding): string =>
  [
    `- **${finding.severity}** ${codeSpan(`${finding.file}:${finding.line}`)} · ${support(finding)}`,
    finding.code && `  ${codeSpan(finding.code)}`,
    `  ${markdownText(finding.claim)}`,
    ...objections(finding).map((text) => `  - ${markdownText(text)}`),
  ]
    .filter(Boolean)
    .join("\n\n");

/** A review as a comment for a pull request. */
export function reviewMarkdown(review: Review): string {
  const section = (title: string, items: string[]): string[] => (items.length === 0 ? [] : [`### ${title}`, ...items]);
  return [
    `## NEXUS review: ${reviewHeadline(review)}`,
    markdownText(reviewScope(review)),
    ...section("Confirmed", withStatus(review, "confirmed").map(item)),
    ...section("Unconfirmed", withStatus(review, "unconfirmed").map(item)),
    ...section(
      "Notes",
      reviewNotes(review).map((note) => `- ${markdownText(note)}`),
    ),
    `${markdownText(usageInWords(review.usage))} · receipt ${codeSpan(review.receipt_ref)}`,
  ].join("\n\n");
}
