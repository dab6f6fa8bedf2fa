import { canonical } from "../core/canonical.ts";
import { NexusError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { parseJson } from "../core/parse-json.ts";
import { isRef, refOfText } from "../core/ref.ts";
import { Database } from "./database.ts";

/** What a ref covers: a payload, and whatever the kind of store puts beside it. */
export type Content = { payload: JsonObject } & JsonObject;

export interface Entry {
  ref: string;
  /** The place in commit order, from 1. */
  seq: number;
  type: string;
  content: Content;
  /** Unix milliseconds. It is this store's note, and no part of the ref. */
  storedAt: number;
}

/**
 * Tables derived from entries. An index catches up with whatever it has missed before it is used, so a restored or
 * adopted store needs no rebuilding step. To change its tables, give the index and the tables new names.
 */
export interface Index {
  name: string;
  types: readonly string[];
  /** `CREATE … IF NOT EXISTS` statements. */
  schema: string;
  add(db: Database, entry: Entry): void;
}

export interface StoreOptions {
  /** The prefix of its refs. */
  prefix: string;
  /** The error code for a row that no longer matches its ref. */
  damageCode: string;
  durable?: boolean;
  /** Runs once the write lock is held, and may throw to refuse the write. */
  beforeWrite?: () => void;
}

interface Row {
  seq: number;
  digest: string;
  type: string;
  stored_at: number;
  body: string;
}

const SCHEMA = `
  CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, type TEXT NOT NULL, stored_at INTEGER NOT NULL, body TEXT NOT NULL
  );
  CREATE INDEX entries_by_type ON entries (type);
  CREATE TABLE index_cursors (name TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID`;
const SELECT = "SELECT seq, lower(hex(digest)) AS digest, type, stored_at, body FROM entries";
const PAGE = 64;

/** Content-addressed entries that never change. A row is canonical text, checked against its ref on every read. */
export class Store {
  readonly db: Database;
  readonly #options: StoreOptions;
  /** The indexes that the open transaction keeps current. */
  readonly #following = new Set<Index>();

  constructor(path: string | undefined, options: StoreOptions) {
    this.db = new Database(path, { schema: SCHEMA, durable: options.durable });
    this.#options = options;
  }

  /** One transaction. Name the indexes that cover what it stores, so that no reader has to catch them up. */
  write<Result>(work: () => Result, indexes: readonly Index[] = []): Result {
    return this.db.transaction(() => {
      this.#options.beforeWrite?.();
      return this.#follow(indexes, work);
    });
  }

  /** Stores content and returns its ref. Storing it again changes nothing. Call it inside `write`. */
  put(type: string, content: Content): string {
    const body = canonical(content);
    const ref = refOfText(this.#options.prefix, body);
    const storedAt = Date.now();
    const insert = "INSERT OR IGNORE INTO entries (digest, type, stored_at, body) VALUES (unhex(?), ?, ?, ?)";
    const { changes, lastInsertRowid } = this.db.run(insert, ref.slice(-64), type, storedAt, body);
    // Storing it again mends a damaged row.
    if (changes === 0)
      this.db.run("UPDATE entries SET body = ?1 WHERE digest = unhex(?2) AND body != ?1", body, ref.slice(-64));
    for (const index of changes === 0 ? [] : this.#following) {
      if (index.types.includes(type))
        index.add(this.db, { ref, seq: Number(lastInsertRowid), type, content, storedAt });
    }
    return ref;
  }

  find(ref: string): Entry | undefined {
    if (!isRef(this.#options.prefix, ref)) return undefined;
    const row = this.db.get<Row>(`${SELECT} WHERE digest = unhex(?)`, ref.slice(-64));
    return row && this.#checked(row);
  }

  /** The entry that an index points at. */
  at(seq: number): Entry {
    const row = this.db.get<Row>(`${SELECT} WHERE seq = ?`, seq);
    if (!row) throw new NexusError(this.#options.damageCode, `Entry ${seq} is gone from the store. Restore a backup.`);
    return this.#checked(row);
  }

  /** Entries in commit order, all or of some types, in constant memory. */
  *entries(types?: readonly string[]): Generator<Entry> {
    for (const row of this.#rows(types, 0)) yield this.#checked(row);
  }

  /** The places of the newest entries of these types, newest first. */
  latest(types: readonly string[], limit: number): number[] {
    const arms = types.map(() => "SELECT seq FROM entries WHERE type = ?").join(" UNION ALL ");
    return this.db.all<{ seq: number }>(`${arms} ORDER BY seq DESC LIMIT ?`, ...types, limit).map(({ seq }) => seq);
  }

  /** The database, with this index up to date. */
  indexed(index: Index): Database {
    const cursor = this.#following.has(index) ? Number.POSITIVE_INFINITY : this.#cursor(index);
    const missed = (type: string): unknown =>
      this.db.get("SELECT 1 FROM entries WHERE type = ? AND seq > ?", type, cursor ?? 0);
    if (cursor === undefined || index.types.some(missed)) this.db.transaction(() => this.#follow([index], () => {}));
    return this.db;
  }

  close(): void {
    this.db.close();
  }

  #cursor({ name }: Index): number | undefined {
    return this.db.get<{ seq: number }>("SELECT seq FROM index_cursors WHERE name = ?", name)?.seq;
  }

  #follow<Result>(indexes: readonly Index[], work: () => Result): Result {
    const joining = indexes.filter((index) => !this.#following.has(index));
    try {
      for (const index of joining) {
        const cursor = this.#cursor(index);
        if (cursor === undefined) this.db.exec(index.schema);
        // A damaged entry stays out of the index, so that it fails only what asks for it by name.
        for (const row of this.#rows(index.types, cursor ?? 0))
          if (this.#isWhole(row)) index.add(this.db, this.#entry(row));
        this.#following.add(index);
      }
      const result = work();
      const advance = "REPLACE INTO index_cursors SELECT ?, coalesce(max(seq), 0) FROM entries";
      for (const { name } of joining) this.db.run(advance, name);
      return result;
    } finally {
      for (const index of joining) this.#following.delete(index);
    }
  }

  *#rows(types: readonly string[] | undefined, after: number): Generator<Row> {
    // One arm for each type lets SQLite merge them in order instead of sorting them all for every page.
    const arms = types?.map((_, index) => `${SELECT} WHERE type = ?${index + 2} AND seq > ?1`) ?? [
      `${SELECT} WHERE seq > ?1`,
    ];
    const page = `${arms.join(" UNION ALL ")} ORDER BY seq LIMIT ${PAGE}`;
    for (let last: number | undefined = after; last !== undefined; ) {
      const rows: Row[] = this.db.all<Row>(page, last, ...(types ?? []));
      yield* rows;
      last = rows[PAGE - 1]?.seq;
    }
  }

  #isWhole({ digest, body }: Row): boolean {
    return refOfText(this.#options.prefix, body).endsWith(digest);
  }

  #entry({ seq, digest, type, stored_at, body }: Row): Entry {
    return {
      ref: `${this.#options.prefix}:${digest}`,
      seq,
      type,
      content: parseJson(body) as Content,
      storedAt: stored_at,
    };
  }

  #checked(row: Row): Entry {
    if (this.#isWhole(row)) return this.#entry(row);
    const { prefix, damageCode } = this.#options;
    throw new NexusError(
      damageCode,
      `${prefix}:${row.digest} is damaged: it no longer matches its ref. Restore a backup.`,
    );
  }
}
