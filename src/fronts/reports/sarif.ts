import { VERSION } from "../../core/version.ts";
import type { Finding, Review } from "../../review/record.ts";
import { objections, reviewNotes, support } from "../review-words.ts";

const LEVELS = { critical: "error", high: "error", medium: "warning", low: "note" };

const RULES = [
  { id: "confirmed", shortDescription: { text: "A fault that two thirds of the seats endorse" } },
  { id: "unconfirmed", shortDescription: { text: "A fault that fewer than two thirds of the seats endorse" } },
];

/** In a SARIF message square brackets make a link, and braces a placeholder. */
const message = (text: string) => ({ text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") });

function resultOf(finding: Finding) {
  const { status, severity, file, line, claim, agreement, found_by } = finding;
  const uri = file.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: status,
    level: status === "confirmed" ? LEVELS[severity] : "note",
    message: message(
      [claim, `Rated ${severity} and endorsed by ${support(finding)}.`, ...objections(finding)].join("\n"),
    ),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
    properties: { severity, agreement, found_by },
  };
}

/** A review as SARIF 2.1.0, for code scanning. */
export const reviewSarif = (review: Review) => ({
  $schema: "https://json.schemastore.org/sarif-2.1.0.json",
  version: "2.1.0",
  runs: [
    {
      tool: { driver: { name: "NEXUS", semanticVersion: VERSION, rules: RULES } },
      invocations: [
        {
          executionSuccessful: true,
          toolExecutionNotifications: [...new Set(reviewNotes(review))].map((note) => ({ message: message(note) })),
        },
      ],
      results: review.result.findings.filter(({ status }) => status !== "rejected").map(resultOf),
      properties: { receipt_ref: review.receipt_ref, subject: review.subject },
    },
  ],
});
