import { canonical } from "../core/canonical.ts";
import { NexusError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { parseJson } from "../core/parse-json.ts";
import { isRef, refWithBytes } from "../core/ref.ts";
import { Database } from "./database.ts";
import { isWhole, REFUSED, ROWS_SCHEMA, type Row, rowOf, rowsAfter } from "./rows.ts";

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
  /** More tables, made with the file. */
  schema?: string;
  /** Runs once the write lock is held, and may throw to refuse the write. */
  beforeWrite?: () => void;
  /** Runs in the same transaction as each new row. */
  afterInsert?: (db: Database, seq: number) => void;
}

type NewRow = Omit<Row, "seq" | "body"> & { seq?: number; body: string | Uint8Array };

const INSERT = "INSERT OR IGNORE INTO entries VALUES (?, unhex(?), ?, ?, CAST(? AS TEXT))";
const TABLE_NAME = /(?<=TABLE IF NOT EXISTS )\w+/gi;

/** Content-addressed entries that never change. A row is canonical text, checked against its ref on every read. */
export class Store {
  #db: Database;
  readonly #path: string | undefined;
  readonly #options: StoreOptions;
  /** The indexes that the open transaction keeps current. */
  readonly #following = new Set<Index>();
  #mended = false;

  constructor(path: string | undefined, options: StoreOptions) {
    this.#path = path;
    this.#options = options;
    this.#db = this.#open();
  }

  get db(): Database {
    return this.#db;
  }

  /** One transaction. Name the indexes that cover what it stores, so that no reader has to catch them up. */
  write<Result>(work: () => Result, indexes: readonly Index[] = []): Result {
    if (this.#db.inTransaction) return this.#follow(indexes, work);
    return this.#db.transaction(() => {
      this.#options.beforeWrite?.();
      const result = this.#follow(indexes, work);
      if (this.#mended) this.dropIndexes();
      return result;
    });
  }

  /** Stores content and returns its ref. Storing it again changes nothing, or mends it. Call it inside `write`. */
  put(type: string, content: Content): string {
    // Encoded once for both the hash and the row, which counts for a large document.
    const { ref, bytes: body } = refWithBytes(this.#options.prefix, canonical(content));
    const storedAt = Date.now();
    const seq = this.insert({ digest: ref.slice(-64), type, stored_at: storedAt, body });
    if (seq === undefined) {
      const mend = `UPDATE entries SET type = ?1, body = CAST(?2 AS TEXT)
        WHERE digest = unhex(?3) AND (type, body) != (?1, CAST(?2 AS TEXT))`;
      if (this.#db.run(mend, type, body, ref.slice(-64)).changes > 0) this.#mended = true;
      return ref;
    }
    for (const index of this.#following) {
      if (index.types.includes(type)) index.add(this.#db, { ref, seq, type, content, storedAt });
    }
    return ref;
  }

  /** Adds a row as it is, and gives its place unless it was there already. Indexes catch up with it later. */
  insert({ seq: wanted, digest, type, stored_at, body }: NewRow): number | undefined {
    const { changes, lastInsertRowid } = this.#db.run(INSERT, wanted ?? null, digest, type, stored_at, body);
    if (changes === 0) return undefined;
    this.#options.afterInsert?.(this.#db, Number(lastInsertRowid));
    return Number(lastInsertRowid);
  }

  /** Asked before each read. A store with replicas throws here while too few of them agree. */
  ready(): void {}

  find(ref: string): Entry | undefined {
    const row = isRef(this.#options.prefix, ref) ? this.row(ref.slice(-64)) : undefined;
    return row && this.#entry(this.checked(row));
  }

  /** Whether the ref was ever stored, even if its entry is damaged now. */
  has(ref: string): boolean {
    return this.#db.get("SELECT 1 FROM entries WHERE digest = unhex(?)", ref.slice(-64)) !== undefined;
  }

  /** The first refs whose hex starts like this. */
  refsStartingWith(hex: string, limit: number): string[] {
    const select =
      "SELECT lower(hex(digest)) AS digest FROM entries WHERE digest BETWEEN unhex(?) AND unhex(?) LIMIT ?";
    const rows = this.#db.all<{ digest: string }>(select, hex.padEnd(64, "0"), hex.padEnd(64, "f"), limit);
    return rows.map(({ digest }) => `${this.#options.prefix}:${digest}`);
  }

  /** Asking this first spares a new store the commit that makes an index's tables. */
  holdsAny(types: readonly string[], after = 0): boolean {
    this.ready();
    return types.some((type) => this.#db.get("SELECT 1 FROM entries WHERE type = ? AND seq > ?", type, after));
  }

  /** The entry that an index points at. */
  at(seq: number): Entry {
    const row = this.row(seq);
    if (!row) throw new NexusError(this.#options.damageCode, `Entry ${seq} is gone from the store. Restore a backup.`);
    return this.#entry(this.checked(row));
  }

  /** Entries in commit order, all or of some types, in constant memory. */
  *entries(types?: readonly string[]): Generator<Entry> {
    this.ready();
    for (const row of rowsAfter(this.#db, 0, types)) yield this.#entry(this.checked(row));
  }

  /** The places of the newest entries, all or of some types, newest first. */
  latest(types: readonly string[] | undefined, limit: number): number[] {
    this.ready();
    const arms =
      types?.map(() => "SELECT seq FROM entries WHERE type = ?").join(" UNION ALL ") ?? "SELECT seq FROM entries";
    return this.#db
      .all<{ seq: number }>(`${arms} ORDER BY seq DESC LIMIT ?`, ...(types ?? []), limit)
      .map(({ seq }) => seq);
  }

  /** The database, with this index up to date. */
  indexed(index: Index): Database {
    if (this.#following.has(index)) return this.#db;
    this.ready();
    const cursor = this.#cursor(index);
    if (cursor === undefined || this.holdsAny(index.types, cursor))
      this.#db.transaction(() => this.#follow([index], () => {}));
    return this.#db;
  }

  /** Has every index built anew when it is next used. An index that met a damaged row lacks it until then. */
  dropIndexes(): void {
    this.#db.transaction(() => {
      for (const { schema } of this.#db.all<{ schema: string }>("DELETE FROM index_cursors RETURNING schema"))
        for (const table of schema.match(TABLE_NAME) ?? []) this.#db.exec(`DROP TABLE IF EXISTS ${table}`);
    });
    this.#mended = false;
  }

  /** The row, or a whole copy of it; else an error that names it. */
  checked(row: Row): Row {
    const whole = this.whole(row);
    if (whole) return whole;
    const { prefix, damageCode } = this.#options;
    const cause = row.type === REFUSED ? `was refused: ${row.body}` : "is damaged: it no longer matches its ref";
    throw new NexusError(damageCode, `${prefix}:${row.digest} ${cause}. Restore it from a backup.`);
  }

  close(): void {
    this.#db.close();
  }

  protected row(key: number | string): Row | undefined {
    return rowOf(this.#db, key);
  }

  protected whole(row: Row): Row | undefined {
    return isWhole(this.#options.prefix, row) ? row : undefined;
  }

  /** Opens whatever file is now at the path. */
  protected reopen(): void {
    this.#db.close();
    this.#db = this.#open();
  }

  #open(): Database {
    const { schema = "", durable } = this.#options;
    return new Database(this.#path, { schema: `${ROWS_SCHEMA}; ${schema}`, durable });
  }

  #cursor({ name }: Index): number | undefined {
    return this.#db.get<{ seq: number }>("SELECT seq FROM index_cursors WHERE name = ?", name)?.seq;
  }

  #follow<Result>(indexes: readonly Index[], work: () => Result): Result {
    const joining = indexes.filter((index) => !this.#following.has(index));
    try {
      for (const index of joining) {
        this.#catchUp(index);
        this.#following.add(index);
      }
      const result = work();
      const advance = "UPDATE index_cursors SET seq = (SELECT coalesce(max(seq), 0) FROM entries) WHERE name = ?";
      for (const { name } of joining) this.#db.run(advance, name);
      return result;
    } finally {
      for (const index of joining) this.#following.delete(index);
    }
  }

  #catchUp(index: Index): void {
    const cursor = this.#cursor(index);
    if (cursor === undefined) {
      this.#db.exec(index.schema);
      this.#db.run("INSERT INTO index_cursors VALUES (?, 0, ?)", index.name, index.schema);
    }
    for (const found of rowsAfter(this.#db, cursor ?? 0, index.types)) {
      const row = this.whole(found);
      // A damaged entry stays out of the index, so that it fails only what asks for it by name.
      if (row) index.add(this.#db, this.#entry(row));
    }
  }

  #entry({ seq, digest, type, stored_at, body }: Row): Entry {
    const content = parseJson(body) as Content;
    return { ref: `${this.#options.prefix}:${digest}`, seq, type, content, storedAt: stored_at };
  }
}
