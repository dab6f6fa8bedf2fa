import { UNSPACED, words } from "../evidence/terms.ts";
import type { RosterChoice } from "../seats/roster.ts";
import type { Database } from "../store/database.ts";
import type { Entry, Index, Store } from "../store/store.ts";
import { objectOf } from "../world/world.ts";
import { SESSION, type Session } from "./session.ts";

export const REVIEW = "council_review";

export type HistoryFilter = { query?: string; dissent?: boolean; sinceMs?: number };

/** As much of a review as is searched. */
type Review = {
  subject: string;
  result: { findings: { file: string; status: string; opinions: { vote: string; reason: string }[]; claim: string }[] };
};

/** Each letter of a script without spaces becomes a word, so that a phrase of them can be found. */
const spaced = (text: string): string => text.replace(UNSPACED, (run) => ` ${[...run].join(" ")} `);

function sessionWords(db: Database, session: Session): { texts: string[]; dissent: boolean } {
  const question = db.get<{ text: string | null }>(
    "SELECT body ->> '$.payload.text' AS text FROM entries WHERE digest = unhex(?) AND json_valid(body)",
    session.question_ref.slice(-64),
  );
  const ballots = [...(session.first_ballot?.ballots ?? []), ...session.revealed_ballots];
  const said = ballots.flatMap(({ choice, rationale }) => [choice, rationale]);
  return {
    texts: [question?.text ?? "", ...(session.options ?? []), ...said],
    dissent: session.result.minority_reports.length > 0,
  };
}

function reviewWords({ subject, result: { findings } }: Review): { texts: string[]; dissent: boolean } {
  const said = findings.flatMap(({ file, claim, opinions }) => [file, claim, ...opinions.map(({ reason }) => reason)]);
  const isDisputed = ({ status, opinions }: Review["result"]["findings"][number]): boolean =>
    status === "unconfirmed" || (status === "confirmed" && opinions.some(({ vote }) => vote === "reject"));
  return { texts: ["review", subject, ...said], dissent: findings.some(isDisputed) };
}

export const historyIndex: Index = {
  name: "history",
  types: [SESSION, REVIEW],
  schema: `
    CREATE TABLE IF NOT EXISTS history (id INTEGER PRIMARY KEY, seq INTEGER UNIQUE, held_at INTEGER, dissent INTEGER, roster TEXT);
    CREATE INDEX IF NOT EXISTS history_by_time ON history (held_at);
    CREATE INDEX IF NOT EXISTS history_with_dissent ON history (id) WHERE dissent;
    CREATE VIRTUAL TABLE IF NOT EXISTS history_words USING fts5 (words, content = '', columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 2')`,
  add(db, entry) {
    const { texts, dissent } =
      entry.type === REVIEW
        ? reviewWords(objectOf<Review>(entry).payload)
        : sessionWords(db, objectOf<Session>(entry).payload);
    const heldAt = Date.parse(String(entry.content.payload.held_at_utc)) || entry.storedAt;
    const { lastInsertRowid } = db.run(
      "REPLACE INTO history VALUES (NULL, ?, ?, ?, NULL)",
      entry.seq,
      heldAt,
      +dissent,
    );
    const text = spaced([...new Set(texts)].join("\n"));
    db.run("INSERT INTO history_words (rowid, words) VALUES (?, ?)", lastInsertRowid, text);
  },
};

/**
 * Call it in the transaction that stores a Council. One without live models has the same ref however often it is held,
 * and must still become the latest. `roster` is how the user named the seats, for a follow-up; it is never exported.
 */
export function noteHeld(store: Store, ref: string, roster?: RosterChoice): void {
  const db = store.indexed(historyIndex);
  const isLatest = db.get(
    "SELECT 1 FROM entries WHERE seq = (SELECT seq FROM history ORDER BY id DESC LIMIT 1) AND digest = unhex(?)",
    ref.slice(-64),
  );
  if (!isLatest) historyIndex.add(db, { ...(store.find(ref) as Entry), storedAt: Date.now() });
  if (!roster) return;
  const named = JSON.stringify({ seats: roster.seats, council: roster.council });
  db.run("UPDATE history SET roster = ? WHERE id = (SELECT max(id) FROM history)", named);
}

/** Councils and reviews that hold every word of the query, newest first. */
export function searchHistory(store: Store, { query = "", dissent, sinceMs }: HistoryFilter, limit: number) {
  const phrases = words(query.normalize("NFC")).map((word) => `"${spaced(word)}"`);
  if (phrases.length === 0 && query.trim()) return [];
  const order = phrases.length > 0 ? "history_words.rowid" : "id";
  const conditions = [
    phrases.length > 0 ? "history_words MATCH ?1" : "?1 = ''",
    sinceMs === undefined
      ? "?2 IS NULL"
      : `+held_at >= ?2 AND ${order} >= (SELECT min(id) FROM history INDEXED BY history_by_time WHERE held_at >= ?2)`,
    ...(dissent ? ["dissent"] : []),
  ];
  return store.indexed(historyIndex).all<{ seq: number }>(
    `SELECT seq FROM ${phrases.length > 0 ? `history_words CROSS JOIN history ON id = ${order}` : "history"}
     WHERE ${conditions.join(" AND ")} ORDER BY ${order} DESC LIMIT ?3`,
    phrases.join(" "),
    sinceMs ?? null,
    limit,
  );
}

/** When a stored Council or review was last held, in Unix milliseconds, and how its seats were named. */
export function notesOn(store: Store, { seq, storedAt }: Entry): { heldAt: number; roster?: RosterChoice } {
  const row = store
    .indexed(historyIndex)
    .get<{ held_at: number; roster: string | null }>("SELECT held_at, roster FROM history WHERE seq = ?", seq);
  return { heldAt: row?.held_at ?? storedAt, roster: row?.roster ? JSON.parse(row.roster) : undefined };
}

/** The first few Councils, reviews and receipts whose ref starts with these hex digits. */
export const seqsWithPrefix = (store: Store, digits: string): number[] =>
  store.db
    .all<{ seq: number }>(
      "SELECT seq FROM entries WHERE digest BETWEEN unhex(?) AND unhex(?) AND +type IN (?, ?, 'receipt') LIMIT 2",
      digits.padEnd(64, "0"),
      digits.padEnd(64, "f"),
      SESSION,
      REVIEW,
    )
    .map(({ seq }) => seq);
