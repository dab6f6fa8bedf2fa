import { NexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { oneLine, plural, shorten } from "../core/text.ts";
import { type HistoryFilter, notesOn, searchHistory } from "../council/history-index.ts";
import type { Entry } from "../store/store.ts";
import { objectOf, type World, worldService } from "../world/world.ts";
import { receiptRefOf } from "./find.ts";
import { type PastRecord, recordOf } from "./record.ts";

const SUMMARY_CHARS = 300;

const brief = (text: string): string => shorten(oneLine(text.slice(0, 4 * SUMMARY_CHARS)), SUMMARY_CHARS);

export const storedRecord = (world: World, entry: Entry): PastRecord =>
  recordOf(
    objectOf(entry),
    receiptRefOf(world, entry),
    (ref) => world.get(ref),
    new Date(notesOn(world.store, entry).heldAt).toISOString(),
  );

function summaryOf(record: PastRecord) {
  const { type, receipt_ref, held_at_utc } = record;
  if (record.type === "review") {
    const count = (wanted: string): number => record.result.findings.filter(({ status }) => status === wanted).length;
    const answer = `${plural(count("confirmed"), "confirmed finding")}, ${count("unconfirmed")} unconfirmed`;
    return {
      type,
      receipt_ref,
      held_at_utc,
      question: `Review of ${record.subject}`,
      answer,
      agreement: null,
      dissent: [],
    };
  }
  const { answer, agreement, minority_reports } = record.result;
  const dissent = minority_reports.map(({ member_id, choice, rationale }) => ({
    member_id,
    choice: brief(choice),
    rationale: brief(rationale),
  }));
  return { type, receipt_ref, held_at_utc, question: brief(record.question), answer, agreement, dissent };
}

/** Matching Councils in brief. A damaged one is named, and does not hide the rest. */
export function listHistory({ use, warn }: Context, filter: HistoryFilter, limit: number) {
  const world = use(worldService);
  const rows = searchHistory(world.store, filter, limit + 1);
  const councils = rows.slice(0, limit).flatMap(({ seq }) => {
    try {
      return summaryOf(storedRecord(world, world.store.at(seq)));
    } catch (error) {
      if (!(error instanceof NexusError)) throw error;
      warn(error.message);
      return [];
    }
  });
  return { councils, more: rows.length > limit };
}

export type Summary = ReturnType<typeof listHistory>["councils"][number];
