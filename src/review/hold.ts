import { invalid, NexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import { admitSeats } from "../council/admission.ts";
import { historyIndex, noteHeld, REVIEW } from "../council/history-index.ts";
import { Panel } from "../council/panel.ts";
import { reachesTwoThirds } from "../council/tally.ts";
import { evidenceRoom } from "../council/window.ts";
import type { Document } from "../evidence/document.ts";
import { fenceEvidence } from "../evidence/fence.ts";
import { fitEvidence } from "../evidence/fit.ts";
import type { Seat } from "../models/seat.ts";
import { addUsage } from "../models/usage.ts";
import type { RosterChoice } from "../seats/roster.ts";
import { BY_NEXUS, worldService } from "../world/world.ts";
import { parseDiff } from "./diff.ts";
import { linesOf, reviewResult } from "./findings.ts";
import { MAX_REPORTS } from "./forms.ts";
import { briefing, SYSTEM } from "./prompts.ts";
import {
  type Brief,
  type Part,
  REVIEW_FORMAT,
  type Review,
  type ReviewRecord,
  reviewIdOf,
  reviewOf,
  reviewReceipt,
} from "./record.ts";
import { reviewPart } from "./rounds.ts";
import { splitChange } from "./split.ts";

export interface ReviewRequest extends Pick<ReviewRecord, "subject" | "focus" | "procedure" | "skipped"> {
  /** Stored and scrubbed, as are `documents`. */
  change: Document;
  documents: Document[];
  seats: Seat[];
  named: RosterChoice;
}

const MODE = "analytical";
/** A list of findings and a judgement of everyone's take about as much room as three ballots. */
const TURNS = 3;
const MIN_ROOM_BYTES = 1000;
const MAX_PARTS = 200;

/** Seats without a model find nothing, which must never pass for a clean review. */
export function requireModels(seats: Seat[]): void {
  if (reachesTwoThirds(seats.filter(({ kind }) => kind === "model").length, seats.length)) return;
  throw invalid("A review needs models in at least two thirds of its seats. Add -m ollama:MODEL, or run nexus setup.");
}

/** Background takes up to a third of the room, and the change is split to fit the rest. */
function layOut(context: Context, { change, documents, focus }: ReviewRequest, room: number) {
  if (room < MIN_ROOM_BYTES)
    throw invalid("No code fits in the smallest seat's window. Shorten the focus, or seat larger models.");
  const { excerpts, coverage } = fitEvidence(documents, `${focus}\n${change.text.slice(0, 100_000)}`, room / 3);
  if (coverage.shown_chars < coverage.total_chars) {
    const percent = Math.floor((100 * coverage.shown_chars) / coverage.total_chars) || "under 1";
    context.warn(
      `The background is too long for the smallest seat. All saw the same best passages: ${percent}% of it.`,
    );
  }
  const background = fenceEvidence(excerpts);
  const files = parseDiff(change.text);
  const texts = splitChange(files, room - Buffer.byteLength(background.join("")));
  if (texts.length > MAX_PARTS) {
    throw invalid(
      `The change would be read in ${texts.length} parts, and the most is ${MAX_PARTS}. Narrow it with --path, or seat larger models.`,
    );
  }
  return { files, briefings: texts.map((text, index) => briefing(background, text, index + 1, texts.length, focus)) };
}

/** With too few seats left to confirm anything, silence would read as approval. */
function requireQuorum({ absent }: Part, seats: Seat[]): void {
  const present = seats.filter(
    ({ kind, member }) => kind === "model" && !absent.some(({ member_id }) => member_id === member.member_id),
  );
  if (reachesTwoThirds(present.length, seats.length)) return;
  const causes = absent.map(({ member_id, message }) => `${member_id}: ${message}`).join(" ");
  throw new NexusError("adapter_unavailable", `Too few seats are left to confirm a finding. ${causes}`);
}

/** Holds one review, from splitting the change to storing its record and receipt. */
export async function holdReview(context: Context, request: ReviewRequest): Promise<Review> {
  const { subject, focus, procedure, change, documents } = request;
  const { admitted, usage: probeUsage } = await admitSeats(context, request.seats, MODE);
  const seats = admitted.map(({ seat }) => seat);
  requireModels(seats);
  const { files, briefings } = layOut(context, request, await evidenceRoom(context, seats, focus, TURNS));
  const brief: Brief = {
    subject,
    focus,
    procedure,
    diff_ref: change.ref,
    evidence_refs: documents.map(({ ref }) => ref),
    roster: seats.map(({ member: { member_id, model_id, adapter_id }, kind, remote }) => ({
      member_id,
      model_id,
      adapter_id,
      actor_kind: kind,
      remote,
    })),
  };
  const setting = { session_id: reviewIdOf(brief), mode_id: MODE };
  const panels = briefings.map((text) => new Panel(context, seats, setting, { system: SYSTEM, briefing: text }));
  const lines = linesOf(files);
  const parts: Part[] = [];
  for (const panel of panels) {
    if (panels.length > 1)
      context.report?.({ type: "progress", label: "parts", done: parts.length, total: panels.length });
    const part = await reviewPart(panel, brief, lines);
    requireQuorum(part, seats);
    parts.push(part);
  }
  const full = parts.flatMap(({ listings }) => listings).filter(({ reports }) => reports.length === MAX_REPORTS);
  if (full.length > 0)
    context.warn(
      `${plural(full.length, "list")} reached the limit of ${MAX_REPORTS} findings. Fix these and review again.`,
    );

  const payload: ReviewRecord = {
    format: REVIEW_FORMAT,
    ...brief,
    skipped: request.skipped,
    parts,
    result: reviewResult(
      files,
      parts,
      brief.roster.map(({ member_id }) => member_id),
    ),
    usage: panels.map(({ usage }) => usage).reduce(addUsage, probeUsage),
    held_at_utc: new Date().toISOString(),
  };
  const world = context.use(worldService);
  const review = world.store.write(() => {
    const object = world.put({ object_type: REVIEW, payload, provenance: BY_NEXUS });
    noteHeld(world.store, object.object_id, request.named);
    return reviewOf(object, world.put(reviewReceipt(object)).object_id);
  }, [historyIndex]);
  for (const panel of panels) panel.adjourn();
  return review;
}
