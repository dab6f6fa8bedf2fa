import type { Context } from "../core/operation.ts";
import type { Index } from "../store/store.ts";
import { TRIGRAM_TABLE, trigramQuery } from "../store/trigrams.ts";
import { readEach } from "../world/read-each.ts";
import { objectOf, worldService } from "../world/world.ts";
import { SESSION, type Session } from "./session.ts";

export type MinorityFilter = { query?: string; choice?: string; member_id?: string };

export const minorityIndex: Index = {
  name: "minority_reports",
  types: [SESSION],
  schema: `
    CREATE TABLE IF NOT EXISTS minority_reports (
      id INTEGER PRIMARY KEY, seq INTEGER, position INTEGER, choice TEXT, member_id TEXT, words TEXT
    );
    CREATE INDEX IF NOT EXISTS minority_by_choice ON minority_reports (choice);
    CREATE INDEX IF NOT EXISTS minority_by_member ON minority_reports (member_id);
    CREATE VIRTUAL TABLE IF NOT EXISTS minority_words USING ${TRIGRAM_TABLE}`,
  add(db, entry) {
    const { minority_reports } = objectOf<Session>(entry).payload.result;
    const insert = "INSERT INTO minority_reports VALUES (NULL, ?, ?, ?, ?, ?)";
    for (const [position, { choice, member_id, rationale }] of minority_reports.entries()) {
      const words = rationale.toLowerCase();
      const { lastInsertRowid } = db.run(insert, entry.seq, position, choice, member_id, words);
      db.run("INSERT INTO minority_words (rowid, words) VALUES (?, ?)", lastInsertRowid, words);
    }
  },
};

/** Dissents, newest first. */
export function searchMinority(context: Context, { query, choice, member_id }: MinorityFilter, limit: number) {
  const { store } = context.use(worldService);
  const words = query?.toLowerCase() ?? "";
  const trigrams = trigramQuery(words);
  const conditions = { "choice = ?": choice, "member_id = ?": member_id, "minority_words MATCH ?": trigrams };
  const filters = Object.entries(conditions).filter(([, value]) => value);
  const [source, order] = trigrams
    ? ["minority_words CROSS JOIN minority_reports r ON id = minority_words.rowid", "minority_words.rowid"]
    : ["minority_reports r", "id"];
  const where = [...filters.map(([condition]) => condition), "instr(r.words, ?)"].join(" AND ");
  const select = `SELECT seq, position FROM ${source} WHERE ${where} ORDER BY ${order} DESC LIMIT ?`;
  const values = filters.map(([, value]) => value ?? "");
  const rows = store.indexed(minorityIndex).all<{ seq: number; position: number }>(select, ...values, words, limit);
  return readEach(context, rows, ({ seq, position }) => {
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
