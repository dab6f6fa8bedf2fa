import { ref } from "../core/ref.ts";
import { PROTOCOL } from "../core/version.ts";
import type { Receipt } from "../council/receipts/receipt.ts";
import type { Absence } from "../council/session.ts";
import type { Verdict } from "../council/verdict.ts";
import type { Usage } from "../models/usage.ts";
import { BY_NEXUS, type Draft, type WorldObject } from "../world/world.ts";
import type { Severity } from "./severity.ts";

export const REVIEW_FORMAT = "nexus-review/1";
export const REVIEW_PROCEDURES = ["vote", "adaptive"] as const;

/** A finding in one seat's words. */
export type Report = { file: string; line: number; severity: Severity; claim: string };
/** A seat endorses a finding by rating it. */
export type Vote = Severity | "reject";
/** `finding` counts the merged findings of one part, from 0. */
export type Judgement = { finding: number; vote: Vote; reason: string };

export type Listing = { member_id: string; reports: Report[] };
export type Judging = { member_id: string; judgements: Judgement[] };
export type Sealed<Said> = Said & { salt: string; commitment: string };

/** What the seats said about one window's worth of the change. */
export type Part = { listings: Sealed<Listing>[]; ballots: Sealed<Judging>[]; absent: Absence[] };

export type Finding = Report & {
  /** Confirmed by two thirds of the roster; else unconfirmed; or rejected, when no seat stands by it. */
  status: "confirmed" | "unconfirmed" | "rejected";
  /** The line of the change that it points at. */
  code: string;
  agreement: { for: number; of: number };
  /** The seats that listed it blind. */
  found_by: string[];
  /** Each seat's last word on it. */
  opinions: { member_id: string; vote: Vote; reason: string }[];
};

export type ReviewResult = {
  findings: Finding[];
  /** How many reports pointed at no line of the change. */
  dropped: number;
  files: number;
  changed_lines: number;
};

/** A changed file that no seat saw. */
export type Skipped = { path: string; why: string };

/** The inputs, fixed before any seat is asked. */
export type Brief = {
  subject: string;
  focus: string;
  diff_ref: string;
  evidence_refs: string[];
  roster: Verdict["roster"];
  procedure: (typeof REVIEW_PROCEDURES)[number];
};

/** The payload of a `council_review` object. */
export type ReviewRecord = Brief & {
  format: typeof REVIEW_FORMAT;
  skipped: Skipped[];
  parts: Part[];
  result: ReviewResult;
  usage: Usage;
  held_at_utc: string;
};

export const reviewIdOf = ({ subject, focus, diff_ref, evidence_refs, roster, procedure }: Brief): string =>
  ref("council_review", { subject, focus, diff_ref, evidence_refs, roster, procedure });

export const commitmentTo = (review_id: string, said: { salt: string }): string =>
  ref("ballot", { ...said, review_id, commitment: undefined });

/** The one receipt that a review can have. */
export const reviewReceipt = ({ object_id, payload }: WorldObject<ReviewRecord>): Draft<Receipt> => ({
  object_type: "receipt",
  payload: {
    operation: "review.run",
    input_refs: [payload.diff_ref, ...payload.evidence_refs],
    result_ref: object_id,
    replayable: false,
    protocol: PROTOCOL,
  },
  provenance: BY_NEXUS,
});

/** A stored review as a response: all that a front needs to show it. */
export function reviewOf({ object_id, payload }: WorldObject<ReviewRecord>, receipt_ref: string) {
  const { subject, focus, procedure, result, roster, parts, usage, diff_ref, evidence_refs, held_at_utc } = payload;
  return {
    subject,
    focus,
    procedure,
    result,
    roster,
    skipped: payload.skipped,
    parts: parts.length,
    absent: parts.flatMap(({ absent }, index) => absent.map((absence) => ({ ...absence, part: index + 1 }))),
    usage,
    warnings: [] as string[],
    held_at_utc,
    receipt_ref,
    review_ref: object_id,
    diff_ref,
    evidence_refs,
  };
}

export type Review = ReturnType<typeof reviewOf>;
