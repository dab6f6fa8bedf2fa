import { harmless, oneLine, shorten } from "../../core/text.ts";
import type { Summary } from "../../history/list.ts";
import type { Verification } from "../../history/receipt-file.ts";
import type { PastRecord } from "../../history/record.ts";
import { reviewHeadline } from "../review-words.ts";
import { choiceInWords, firmness, headline } from "../verdict-words.ts";
import { renderReview } from "./render-review.ts";
import { renderVerdict } from "./render-verdict.ts";
import { type Style, wrap } from "./style.ts";

const SHORT_REF_DIGITS = 10;
const QUESTION_CHARS = 2000;

export const shortRef = (ref: string): string => ref.slice(-64).slice(0, SHORT_REF_DIGITS);

/** Such as 2027-01-31 09:05, in the local zone. */
export function localTime(utc: string): string {
  const time = new Date(utc);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

function summaryLines(summary: Summary, { width, paint }: Style): string[] {
  const { receipt_ref, held_at_utc, question, answer, agreement, dissent } = summary;
  const lead = `${shortRef(receipt_ref)}  ${held_at_utc ? localTime(held_at_utc) : ""}  `;
  const fit = (text: string, taken: number): string => shorten(oneLine(harmless(text)), Math.max(20, width - taken));
  const firm = agreement && answer !== null ? ` (${agreement.for} of ${agreement.of})` : "";
  return [
    paint("dim", lead) + paint("bold", fit(question, lead.length)),
    `  → ${fit(answer ?? "no answer", 4 + firm.length)}${firm}`,
    ...dissent.map(({ member_id, choice }) =>
      paint("yellow", `  ✗ ${fit(`${member_id}: ${choiceInWords(choice, { kind: "open" })}`, 4)}`),
    ),
  ];
}

export function renderHistory(
  { councils, more, warnings = [] }: { councils: Summary[]; more: boolean; warnings?: string[] },
  style: Style,
): string {
  return [
    ...councils.flatMap((summary) => summaryLines(summary, style)),
    ...(councils.length === 0 ? ["No Council matches."] : []),
    ...(more ? [style.paint("dim", "There are more. Add words, or raise the limit.")] : []),
    ...warnings.flatMap((warning) => wrap(warning, style.width, "")),
  ].join("\n");
}

/** A past Council or review as it was shown then, under its date and question. */
export function renderRecord(record: PastRecord, style: Style): string {
  const date = record.held_at_utc ? [style.paint("dim", localTime(record.held_at_utc))] : [];
  if (record.type === "review") return [...date, renderReview(record, style)].join("\n");
  const { shown_chars, total_chars } = record.evidence_coverage;
  const share = `The seats saw ${Math.floor((100 * shown_chars) / total_chars) || "under 1"}% of the evidence.`;
  const verdict = renderVerdict({ ...record, warnings: shown_chars < total_chars ? [share] : [] }, style);
  return [...date, ...wrap(shorten(record.question, QUESTION_CHARS), style.width, ""), "", verdict].join("\n");
}

function facts(record: PastRecord): string[][] {
  const seats = ["Seats", record.roster.map(({ member_id, adapter_id }) => `${member_id} (${adapter_id})`).join(", ")];
  if (record.type === "review") return [["Review", record.subject], ["Result", reviewHeadline(record)], seats];
  const found = record.result.citations.filter(({ verified }) => verified).length;
  const quoted = record.result.citations.length;
  return [
    ["Question", record.question],
    ["Answer", headline(record)],
    ["Agreement", firmness(record)],
    seats,
    ...(quoted > 0 ? [["Quotes", `${found} of ${quoted} are in the evidence`]] : []),
  ];
}

export function renderVerification(
  { status, problems, fingerprint, record }: Verification,
  pinned: boolean,
  { width, paint }: Style,
): string {
  if (status === "failed")
    return [paint("red", "✗ Not verified"), ...problems.flatMap((problem) => wrap(problem, width))].join("\n");
  const rows = [
    ...(record ? [...facts(record), ["Receipt", record.receipt_ref]] : []),
    ...(fingerprint ? [["Signed by", fingerprint]] : []),
  ];
  const caveats = [
    "The record is whole, and its result follows from the recorded replies. That does not show that the answer is true, or that a provider sent those replies.",
    ...(fingerprint && !pinned ? ["Anyone can sign. To check who did, pin their fingerprint with --key."] : []),
  ];
  return [
    paint("green", pinned ? "✓ Verified, and signed by the pinned key" : "✓ Verified"),
    ...rows.map(
      ([name = "", value = ""]) => `  ${name.padEnd(11)}${shorten(oneLine(harmless(value)), Math.max(72, width - 13))}`,
    ),
    "",
    ...caveats.flatMap((caveat) => wrap(caveat, width, "")).map((line) => paint("dim", line)),
  ].join("\n");
}
