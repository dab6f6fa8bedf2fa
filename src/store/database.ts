import { chmodSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { errorCode, NexusError } from "../core/errors.ts";

export type SqlValue = string | number | bigint | Uint8Array | null;

export interface DatabaseOptions {
  /** Run once, when the file is new. */
  schema: string;
  /** Whether a commit waits for the disk. Without it a commit survives `kill -9`, but maybe not a power cut. */
  durable?: boolean;
}

/** Raise it only together with a tested migration: whatever a release stored must keep opening. */
const FORMAT = 1;
const LOCK_WAIT_MS = 30_000;

export const isBusy = (error: unknown): boolean => error instanceof Error && /database is locked/.test(error.message);

export const isMalformed = (error: unknown): boolean =>
  error instanceof Error && /malformed|not a database/.test(error.message);

/** The driver cuts text at its first zero byte, so that one character is stored as its picture. JSON holds none. */
const bindable = (value: SqlValue): SqlValue =>
  typeof value === "string" && value.includes("\0") ? value.replaceAll("\0", "\u2400") : value;

/** Makes a folder that only its owner can enter, or tightens one that exists. */
export function privateFolder(path: string): void {
  if (mkdirSync(path, { recursive: true, mode: 0o700 }) === undefined) chmodSync(path, 0o700);
}

function privateFile(path: string): void {
  privateFolder(dirname(path));
  try {
    // Never open a file that exists: closing it would drop the locks that SQLite holds on it in this process.
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    const stats = lstatSync(path);
    if (!stats.isFile()) {
      throw new NexusError(
        "adapter_unavailable",
        `${basename(path)} is a link or a folder. Put the file itself there.`,
      );
    }
    if (stats.mode & 0o077) chmodSync(path, 0o600);
  }
}

/** One SQLite file, shared safely between processes. This is the only module that imports the driver. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  /** With no path, the database lives in memory. */
  constructor(path: string | undefined, { schema, durable = true }: DatabaseOptions) {
    if (path) privateFile(path);
    this.#connection = new DatabaseSync(path ?? ":memory:", { timeout: LOCK_WAIT_MS });
    try {
      this.exec(`PRAGMA synchronous = ${durable ? "FULL" : "NORMAL"}`);
      if (this.#format() === 0) this.#create(schema);
      if (this.#format() > FORMAT) {
        const found = `This store has format ${this.#format()}, and this NEXUS reads up to format ${FORMAT}.`;
        throw new NexusError("store_format_unsupported", `${found} Upgrade NEXUS.`);
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  #format(): number {
    return this.get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
  }

  #create(schema: string): void {
    // SQLite does not wait for this one lock, and several processes may be making the same store.
    for (const deadline = Date.now() + LOCK_WAIT_MS; ; ) {
      try {
        this.exec("PRAGMA journal_mode = WAL");
        break;
      } catch (error) {
        if (!isBusy(error) || Date.now() > deadline) throw error;
      }
    }
    this.transaction(() => {
      if (this.#format() === 0) this.exec(`${schema}; PRAGMA user_version = ${FORMAT}`);
    });
  }

  #statement(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#connection.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  run(sql: string, ...values: SqlValue[]): { changes: number; lastInsertRowid: number | bigint } {
    return this.#statement(sql).run(...values.map(bindable));
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#statement(sql).get(...values.map(bindable));
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#statement(sql).all(...values.map(bindable));
  }

  /** Rows one by one, in constant memory. */
  each<Row>(sql: string, ...values: SqlValue[]): IterableIterator<Row> {
    // The statement must be a cached one: the driver's iterator does not keep it from being collected.
    return this.#statement(sql).iterate(...values.map(bindable));
  }

  get inTransaction(): boolean {
    return this.#connection.isTransaction;
  }

  /** All of `work` or none of it. Keep it short and synchronous; a nested call joins the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.#connection.isTransaction) return work();
    this.run("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.run("ROLLBACK");
      throw error;
    }
  }

  /** Runs `work` so that a lock held elsewhere fails it at once. */
  withoutWaiting<Result>(work: () => Result): Result {
    this.exec("PRAGMA busy_timeout = 0");
    try {
      return work();
    } finally {
      this.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
    }
  }

  /** The driver keeps the file open until its statements are collected, so the locks are given up here. */
  close(): void {
    if (!this.#connection.isOpen) return;
    if (this.#connection.isTransaction) this.exec("ROLLBACK");
    this.#statements.clear();
    this.#connection.close();
  }
}
