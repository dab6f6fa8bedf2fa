import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeFileSync } from "node:fs";
import type { Json } from "../../core/json.ts";
import { MIB } from "../../core/limits.ts";
import type { Database } from "../../store/database.ts";

export const TRACE_KINDS = ["phase", "substrate", "job", "operator", "cognition", "subconscious", "council"] as const;
export const PHASES = ["observe", "recall", "ground", "decide", "act", "judge", "write", "pulse"] as const;

export type Phase = (typeof PHASES)[number];

export type TraceEvent = {
  kind: (typeof TRACE_KINDS)[number];
  phase?: Phase;
  outcome?: string;
  event?: string;
  output_summary?: string;
  [field: string]: Json | undefined;
};

export type TraceEntry = TraceEvent & { id: number; cycle: number; at_ms: number };

/** Longer than any line: every text in an entry has a cap. */
const TAIL_BYTES = MIB;
const COPY_ROWS = 500;

/** The audit trail. SQLite holds the original, and the JSONL file is a copy that catches up with it. */
export class Trace {
  readonly #db: Database;
  readonly #path: string;
  #copied = { size: 0, id: 0 };

  constructor(db: Database, path: string) {
    this.#db = db;
    this.#path = path;
  }

  lastId(): number {
    return this.#db.get<{ id: number | null }>("SELECT max(id) AS id FROM trace")?.id ?? 0;
  }

  /** Call it inside a transaction. */
  append(cycle: number, event: TraceEvent): void {
    this.insert({ id: this.lastId() + 1, cycle, at_ms: Date.now(), ...event });
  }

  insert(entry: TraceEntry): void {
    const { id, cycle, at_ms, kind, phase = null, outcome = null, event = null, output_summary = null } = entry;
    const columns = [id, cycle, at_ms, kind, phase, outcome, event, output_summary];
    this.#db.run("INSERT INTO trace VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ...columns, JSON.stringify(entry));
  }

  /** Brings the JSONL file up to date. The write lock keeps two processes from copying the same rows. */
  mirror(): void {
    this.#db.transaction(() => {
      const file = openSync(this.#path, "a+", 0o600);
      try {
        const { size } = fstatSync(file);
        if (size !== this.#copied.size) this.#copied = lastWholeLine(file, size);
        while (this.#copyMore(file));
      } finally {
        closeSync(file);
      }
    });
  }

  #copyMore(file: number): boolean {
    const sql = `SELECT id, body FROM trace WHERE id > ? ORDER BY id LIMIT ${COPY_ROWS}`;
    const rows = this.#db.all<{ id: number; body: string }>(sql, this.#copied.id);
    const bytes = Buffer.from(rows.map(({ body }) => `${body}\n`).join(""));
    writeFileSync(file, bytes);
    this.#copied = { size: this.#copied.size + bytes.length, id: rows.at(-1)?.id ?? this.#copied.id };
    return rows.length === COPY_ROWS;
  }
}

/** Cuts off a line that a crash left unfinished. */
function lastWholeLine(file: number, size: number): { size: number; id: number } {
  const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
  readSync(file, tail, 0, tail.length, size - tail.length);
  const end = tail.lastIndexOf("\n") + 1;
  const line = tail.subarray(tail.subarray(0, Math.max(0, end - 1)).lastIndexOf("\n") + 1, end);
  const id = Number(/^\{"id":(\d+)/.exec(line.toString())?.[1] ?? 0);
  const whole = size - tail.length + end;
  if (whole < size) ftruncateSync(file, whole);
  return { size: whole, id };
}
