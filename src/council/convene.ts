import { invalid } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { Context } from "../core/operation.ts";
import { addUsage } from "../models/usage.ts";
import { MIN_SEATS } from "../seats/roster.ts";
import { BY_NEXUS, worldService } from "../world/world.ts";
import { admitSeats } from "./admission.ts";
import { freeze, sessionIdOf } from "./freeze.ts";
import { noteHeld } from "./history-index.ts";
import { SESSION_INDEXES } from "./indexes.ts";
import { backed } from "./outcome.ts";
import { Panel } from "./panel.ts";
import { PROCEDURE_STEPS, voteUntilDecided } from "./procedures.ts";
import { receiptFor } from "./receipts/receipt.ts";
import { resultOf } from "./result.ts";
import { SESSION, type Session } from "./session.ts";
import { Sitting } from "./sitting.ts";
import { agendaOf, type Summons } from "./summons.ts";
import { tally } from "./tally.ts";
import { telemetryOf } from "./telemetry.ts";
import { verdictOf } from "./verdict.ts";

const MAX_XAI_SEATS = 4;

export function checkRoster(members: { member_id: string; adapter_id: string }[]): void {
  if (members.length < MIN_SEATS || members.length > LIMITS.seats) {
    throw invalid(`A Council has ${MIN_SEATS} to ${LIMITS.seats} seats, not ${members.length}. Change the roster.`);
  }
  if (new Set(members.map(({ member_id }) => member_id)).size < members.length) {
    throw invalid("Two members share a member_id. Give each its own.");
  }
  if (members.filter(({ adapter_id }) => adapter_id === "xai").length > MAX_XAI_SEATS) {
    throw invalid(`A Council has at most ${MAX_XAI_SEATS} xai seats. Remove some.`);
  }
}

/** Holds one Council, from freezing its inputs to storing its session and receipt. */
export async function convene(context: Context, summons: Summons) {
  const { procedure, documents, evidence_state, askInOrder } = summons;
  const world = context.use(worldService);
  const { mode, question, events, form, excerpts, coverage, opening } = await agendaOf(context, summons);
  const { admitted, usage: probeUsage, citizenship } = await admitSeats(context, summons.seats, mode.mode_id);
  const seats = admitted.map(({ seat }) => seat);

  const evidenceRefs = documents.map(({ ref }) => ref);
  const { frozen, drafts } = freeze({
    question,
    ...form,
    procedure,
    evidenceRefs,
    evidenceState: evidence_state,
    mode,
    admitted,
  });
  const session_id = sessionIdOf(frozen);
  const panel = new Panel(
    context,
    seats,
    {
      session_id,
      mode_id: mode.mode_id,
      geometry_region_id: mode.region_id,
      evidence_snapshot_ref: frozen.evidence_snapshot_ref,
    },
    opening,
  );
  const matter = {
    sessionId: session_id,
    modeId: mode.mode_id,
    question: question.text,
    form,
    documents,
    evidence: excerpts,
  };
  const sitting = new Sitting(context, panel, matter);
  await (askInOrder ? voteUntilDecided(sitting, askInOrder) : PROCEDURE_STEPS[procedure].run(sitting));

  const [first = [], second] = sitting.ballots;
  const ballots = {
    ...frozen,
    first_ballot: second && { ballots: first, tally: tally(first.flatMap(backed)).counts },
    revealed_ballots: second ?? first,
  };
  const result = resultOf(ballots, documents, evidence_state);
  const live = seats.some((seat) => seat.kind === "model");
  const { outcomes, contained_at_ballot } = sitting.failsafe;
  const session: Session = {
    ...ballots,
    session_id,
    phase_submissions: sitting.phases,
    guard_events: sitting.guardEvents,
    ballot_commitments: ballots.revealed_ballots.map(({ member_id, commitment }) => ({ member_id, commitment })),
    absent: panel.absent,
    not_asked: sitting.notAsked,
    evidence_coverage: coverage,
    usage: addUsage(panel.usage, probeUsage),
    execution_replayable: !live,
    held_at_utc: live ? new Date().toISOString() : undefined,
    result,
    telemetry: telemetryOf(sitting.phases, ballots.revealed_ballots, result.minority_reports.length),
    failsafe: {
      outcomes: [...admitted.flatMap(({ probeOutcome }) => probeOutcome ?? []), ...outcomes],
      contained_at_ballot,
      preexisting_replacements: admitted.flatMap(({ relief }) => relief ?? []),
    },
  };

  const stored = world.store.write(() => {
    for (const draft of drafts) world.put(draft);
    const object = world.put({ object_type: SESSION, payload: session, provenance: BY_NEXUS });
    noteHeld(world.store, object.object_id, summons.named);
    const receipt = world.put(receiptFor(object));
    return { object, receipt, settled: summons.onStored?.(object, receipt.object_id) ?? true };
  }, SESSION_INDEXES);
  panel.adjourn(stored.settled);
  return {
    ...verdictOf(stored.object, question.text, stored.receipt.object_id),
    secret_scrub: { changed: question.secret_scrubbed, events },
    citizenship: { ...citizenship, proxy_replacements: admitted.flatMap(({ proxy }) => proxy ?? []) },
  };
}
