import { refOfText } from "../core/ref.ts";
import type { Database } from "./database.ts";

/** An entry as it lies in the file, not yet checked. */
export interface Row {
  seq: number;
  /** The hex of its ref. */
  digest: string;
  type: string;
  stored_at: number;
  body: string;
}

/** The type of a row that stands in for an entry that could not be taken in. Its body says why. */
export const REFUSED = "";

export const ROWS_SCHEMA = `
  CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, type TEXT NOT NULL, stored_at INTEGER NOT NULL, body TEXT NOT NULL
  );
  CREATE INDEX entries_by_type ON entries (type);
  CREATE TABLE index_cursors (name TEXT PRIMARY KEY, seq INTEGER NOT NULL, schema TEXT NOT NULL) WITHOUT ROWID`;

const SELECT = "SELECT seq, lower(hex(digest)) AS digest, type, stored_at, body FROM entries";
const BY_SEQ = `${SELECT} WHERE seq = ?`;
const BY_DIGEST = `${SELECT} WHERE digest = unhex(?)`;
const PAGE = 64;

/** The row at a place in commit order, or with a digest. */
export const rowOf = (db: Database, key: number | string): Row | undefined =>
  db.get<Row>(typeof key === "number" ? BY_SEQ : BY_DIGEST, key);

export const lastSeq = (db: Database): number =>
  db.get<{ seq: number | null }>("SELECT max(seq) AS seq FROM entries")?.seq ?? 0;

/** Rows in commit order, all or of some types. No read stays open between pages, so the caller may write. */
export function* rowsAfter(db: Database, after: number, types?: readonly string[]): Generator<Row> {
  // One arm for each type lets SQLite merge them in order instead of sorting them all for every page.
  const arms = types?.map((_, index) => `${SELECT} WHERE type = ?${index + 2} AND seq > ?1`) ?? [
    `${SELECT} WHERE seq > ?1`,
  ];
  const page = `${arms.join(" UNION ALL ")} ORDER BY seq LIMIT ${PAGE}`;
  for (let last: number | undefined = after; last !== undefined; ) {
    const rows: Row[] = db.all<Row>(page, last, ...(types ?? []));
    yield* rows;
    last = rows[PAGE - 1]?.seq;
  }
}

export const isWhole = (prefix: string, { digest, body }: Row): boolean =>
  refOfText(prefix, body) === `${prefix}:${digest}`;
