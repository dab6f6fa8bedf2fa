import type { Index } from "../store/store.ts";
import { objectOf, type World } from "../world/world.ts";
import { SESSION, type Session } from "./session.ts";

export type MinorityFilter = { query?: string; choice?: string; member_id?: string };

export const minorityIndex: Index = {
  name: "minority_reports",
  types: [SESSION],
  schema: `
    CREATE TABLE IF NOT EXISTS minority_reports (id INTEGER PRIMARY KEY, seq INTEGER, position INTEGER, choice TEXT, member_id TEXT, words TEXT);
    CREATE INDEX IF NOT EXISTS minority_by_choice ON minority_reports (choice);
    CREATE INDEX IF NOT EXISTS minority_by_member ON minority_reports (member_id);
    CREATE VIRTUAL TABLE IF NOT EXISTS minority_words USING fts5 (words, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1')`,
  add(db, entry) {
    for (const [position, { choice, member_id, rationale }] of objectOf<Session>(
      entry,
    ).payload.result.minority_reports.entries()) {
      const words = rationale.toLowerCase();
      const { lastInsertRowid } = db.run(
        "INSERT INTO minority_reports VALUES (NULL, ?, ?, ?, ?, ?)",
        entry.seq,
        position,
        choice,
        member_id,
        words,
      );
      db.run("INSERT INTO minority_words (rowid, words) VALUES (?, ?)", lastInsertRowid, words);
    }
  },
};

/** An FTS5 query for the rows that hold every three-letter run of the text, or nothing if it is too short to have one. */
function trigramQuery(text: string): string {
  const letters = [...text].slice(0, 64);
  return letters
    .slice(2)
    .map(
      (_, at) =>
        `"${letters
          .slice(at, at + 3)
          .join("")
          .replaceAll('"', '""')}"`,
    )
    .join(" ");
}

/** Dissents, newest first. */
export function searchMinority({ store }: World, { query, choice, member_id }: MinorityFilter, limit: number) {
  const words = query?.toLowerCase() ?? "";
  const trigrams = trigramQuery(words);
  const filters = Object.entries({
    "choice = ?": choice,
    "member_id = ?": member_id,
    "minority_words MATCH ?": trigrams,
  }).filter(([, value]) => value);
  const rows = store.indexed(minorityIndex).all<{ seq: number; position: number }>(
    `SELECT seq, position FROM ${trigrams ? "minority_words CROSS JOIN minority_reports r ON id = minority_words.rowid" : "minority_reports r"}
     WHERE ${[...filters.map(([condition]) => condition), "instr(r.words, ?)"].join(" AND ")}
     ORDER BY ${trigrams ? "minority_words.rowid" : "id"} DESC LIMIT ?`,
    ...filters.map(([, value]) => value ?? ""),
    words,
    limit,
  );
  return rows.map(({ seq, position }) => {
    const { object_id, payload } = objectOf<Session>(store.at(seq));
    return {
      session_ref: object_id,
      session_id: payload.session_id,
      question_ref: payload.question_ref,
      mode_id: payload.world_mode.mode_id,
      evidence_state: payload.result.evidence_state,
      minority_report: payload.result.minority_reports[position],
    };
  });
}
