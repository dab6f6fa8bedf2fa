import { join } from "node:path";
import { service } from "../core/host.ts";
import type { Reply } from "../models/seat.ts";
import { NO_USAGE } from "../models/usage.ts";
import { Database } from "../store/database.ts";

const KEEP_MS = 30 * 24 * 3600 * 1000;

const SCHEMA = `
  CREATE TABLE replies (run TEXT, call TEXT, stored_at INTEGER NOT NULL, reply TEXT NOT NULL, PRIMARY KEY (run, call));
  CREATE INDEX replies_by_age ON replies (stored_at)`;

/** The replies of runs that have not finished, so that the same command pays only for what is missing. */
export class Journal {
  readonly db: Database;

  constructor(root: string | undefined) {
    this.db = new Database(root && join(root, "journal.sqlite"), { schema: SCHEMA, durable: false });
    this.db.run("DELETE FROM replies WHERE stored_at < ?", Date.now() - KEEP_MS);
  }

  /** A reply that an earlier run paid for, and which therefore costs nothing now. */
  recall(run: string, call: string): Reply | undefined {
    const row = this.db.get<{ reply: string }>("SELECT reply FROM replies WHERE run = ? AND call = ?", run, call);
    return row && { ...JSON.parse(row.reply), usage: NO_USAGE };
  }

  keep(run: string, call: string, { text, redactions }: Reply): void {
    this.db.run(
      "REPLACE INTO replies VALUES (?, ?, ?, ?)",
      run,
      call,
      Date.now(),
      JSON.stringify({ text, redactions }),
    );
  }

  /** Forgets one call, or the whole run. */
  forget(run: string, call?: string): void {
    this.db.run("DELETE FROM replies WHERE run = ?1 AND (?2 IS NULL OR call = ?2)", run, call ?? null);
  }
}

export const journalService = service(
  (host) => new Journal(host.inMemory ? undefined : host.roots.world),
  (journal) => journal.db.close(),
);
