import { randomBytes } from "node:crypto";
import type { Chair } from "../council/chair.ts";
import type { Panel } from "../council/panel.ts";
import { paragraphs } from "../council/prompts.ts";
import { findersOf, type Lines, mergeReports } from "./findings.ts";
import { judgingSchema, LISTING_SCHEMA, readReports, readVotes } from "./forms.ts";
import { candidatesPrompt, judgingFormat, LISTING_FORMAT } from "./prompts.ts";
import {
  type Brief,
  commitmentTo,
  type Judging,
  type Listing,
  type Part,
  type Report,
  reviewIdOf,
  type Sealed,
} from "./record.ts";

type Candidate = Report & { finding: number };

/** A model-free seat has no view, so it is never asked to judge. */
const isModel = (chair: Chair): boolean => chair.seat.kind === "model";

async function list(chair: Chair): Promise<Listing> {
  const reports = await chair.submit({
    prompt: LISTING_FORMAT,
    format: LISTING_FORMAT,
    phase: "FINDINGS",
    attempt: "sealed_ballot",
    task: { type: "form", blank: '{"findings":[]}' },
    schema: LISTING_SCHEMA,
    read: readReports,
  });
  return { member_id: chair.id, reports };
}

async function judge(chair: Chair, candidates: Candidate[]): Promise<Judging> {
  const format = judgingFormat(candidates.length);
  const votes = await chair.submit({
    prompt: paragraphs(candidatesPrompt(candidates), format),
    format,
    phase: "ENDORSEMENT",
    attempt: "sealed_ballot",
    task: { type: "form", blank: "{}" },
    schema: judgingSchema(candidates.length),
    read: (text) => readVotes(text, candidates),
  });
  const judgements = votes.map((vote, index) => ({ finding: (candidates[index] as Candidate).finding, ...vote }));
  return { member_id: chair.id, judgements: judgements.sort((a, b) => a.finding - b.finding) };
}

/** Seats list findings blind. Then each judges, without names, every finding that not all of them listed. */
export async function reviewPart(panel: Panel, brief: Brief, lines: Lines): Promise<Part> {
  const seal = <Said extends object>(said: Said): Sealed<Said> => {
    const salted = { ...said, salt: randomBytes(16).toString("hex") };
    return { ...salted, commitment: commitmentTo(reviewIdOf(brief), salted) };
  };
  const listings = await panel.round("findings", list);
  const open = mergeReports(listings, lines).flatMap((group, finding) =>
    findersOf(group).length < listings.length ? { ...group[0], finding } : [],
  );
  const ballots =
    brief.procedure === "adaptive" && open.length > 0
      ? await panel.round(
          "endorsement",
          (chair) => judge(chair, panel.shuffled(chair, "endorsement", open)),
          panel.chairs.filter(isModel),
        )
      : [];
  return { listings: listings.map(seal), ballots: ballots.map(seal), absent: panel.absent };
}
