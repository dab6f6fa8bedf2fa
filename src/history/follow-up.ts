import { oneLine, shorten } from "../core/text.ts";
import { notesOn } from "../council/history-index.ts";
import type { SnapshotPayload } from "../council/session.ts";
import { EARLIER_COUNCIL } from "../evidence/document.ts";
import type { Review } from "../review/record.ts";
import type { Entry } from "../store/store.ts";
import type { World } from "../world/world.ts";
import { storedRecord } from "./list.ts";
import type { PastCouncil } from "./record.ts";

const RECAP_CHARS = 3000;

const brief = (text: string, length = 400): string => shorten(oneLine(text), length);

/** Without names, as in any exchange. */
function councilRecap({ question, result, ballots, first_ballot, kind }: PastCouncil): string[] {
  const { answer, agreement, minority_reports } = result;
  const reasoned = kind === "open" ? [...(first_ballot?.ballots ?? []), ...ballots] : ballots;
  const author = reasoned.find(({ choice }) => choice === answer);
  return [
    `Earlier question: ${brief(question, 600)}`,
    answer === null ? "The seats gave no answer." : `Answer (${agreement.for} of ${agreement.of}): ${brief(answer)}`,
    ...(author ? [`Reasons: ${brief(author.rationale, 1000)}`] : []),
    ...minority_reports.map(({ choice, rationale }) => `Another view: ${brief(`${choice}. ${rationale}`)}`),
  ];
}

const reviewRecap = ({ subject, result }: Review): string[] => [
  `Earlier review of ${brief(subject)}`,
  ...result.findings.map(
    ({ status, severity, file, line, claim }) => `Finding (${status}, ${severity}) at ${file}:${line}: ${brief(claim)}`,
  ),
];

/** What `council.ask` needs to go on from a past Council: its seats, its evidence, and a recap of it and of those that it followed. */
export function followUp(world: World, entry: Entry) {
  const record = storedRecord(world, entry);
  const refs =
    record.type === "review"
      ? [record.diff_ref, ...record.evidence_refs]
      : world.get<SnapshotPayload>(record.evidence_snapshot_ref).payload.included_object_refs;
  const older = refs.map((ref) => world.get(ref)).find(({ payload }) => payload.filename === EARLIER_COUNCIL);
  const recap = record.type === "review" ? reviewRecap(record) : councilRecap(record);
  const text = [...recap, ...(older ? ["", String(older.payload.content)] : [])].join("\n");
  return {
    ...notesOn(world.store, entry).roster,
    documents: [{ name: EARLIER_COUNCIL, text: shorten(text, RECAP_CHARS) }],
    evidence_refs: refs.filter((ref) => ref !== older?.object_id),
  };
}
