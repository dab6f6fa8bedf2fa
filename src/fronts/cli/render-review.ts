import { shorten } from "../../core/text.ts";
import type { Finding, Review } from "../../review/record.ts";
import { objections, reviewHeadline, reviewNotes, reviewScope, support, withStatus } from "../review-words.ts";
import { usageInWords } from "../verdict-words.ts";
import { type Style, wrap } from "./style.ts";

const SEVERITY_COLOURS = { critical: "red", high: "red", medium: "yellow", low: "cyan" } as const;
const OBJECTION_CHARS = 280;

function findingLines(finding: Finding, { width, paint }: Style): string[] {
  const { severity, file, line, claim, code } = finding;
  const inset = (text: string): string[] => wrap(text, width, "    ");
  return [
    ...wrap(`${severity.toUpperCase()}  ${file}:${line}  ${support(finding)}`, width).map((text) =>
      paint(SEVERITY_COLOURS[severity], text),
    ),
    ...(code ? inset(`│ ${shorten(code, width - 8)}`).map((text) => paint("dim", text)) : []),
    ...inset(claim),
    ...objections(finding).flatMap((text) => inset(`✗ ${shorten(text, OBJECTION_CHARS)}`)),
  ];
}

/** Confirmed findings first, lone ones after, the paperwork last. */
export function renderReview(review: Review, style: Style): string {
  const { width, paint } = style;
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : ["", paint("bold", title), ...lines];
  const findings = (status: Finding["status"]): string[] =>
    withStatus(review, status).flatMap((finding, index) => [
      ...(index > 0 ? [""] : []),
      ...findingLines(finding, style),
    ]);
  return [
    paint("bold", reviewHeadline(review)),
    ...wrap(reviewScope(review), width, ""),
    ...section("Confirmed", findings("confirmed")),
    ...section("Unconfirmed", findings("unconfirmed")),
    ...section(
      "Notes",
      reviewNotes(review).flatMap((note) => wrap(note, width)),
    ),
    "",
    paint("dim", usageInWords(review.usage)),
    paint("dim", `receipt ${review.receipt_ref}`),
  ].join("\n");
}
