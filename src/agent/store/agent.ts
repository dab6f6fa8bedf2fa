import { join } from "node:path";
import { Database } from "../../store/database.ts";
import { lockProbe } from "../../store/lock.ts";
import type { Spec } from "../spec.ts";
import { SCHEMA } from "./schema.ts";
import { Trace, type TraceEvent } from "./trace.ts";

export type Activity = "running" | "paused_no_jobs" | "paused_awaiting_operator";

interface Settings {
  /** The last cycle that committed. */
  cycle: number;
  paused: boolean;
  /** Counts the requests to stop, so that a run obeys only those made after it began. */
  stops: number;
  /** Whether a server should run it again after a restart. */
  resident: boolean;
  /** What its run is doing. If this is set and nobody holds the lock, the run crashed. */
  activity: { status: Activity; detail: string } | null;
  spent: { calls: number; cost_usd: number; unpriced_calls: number };
  /** The cycle of the last review by the slow clock. */
  reviewed: number;
  /** The last memory that the subconscious has read. */
  swept: number;
  /** No model is called before this time. */
  resume_at_ms: number;
}

const INITIAL: Settings = {
  cycle: 0,
  paused: false,
  stops: 0,
  resident: false,
  activity: null,
  spent: { calls: 0, cost_usd: 0, unpriced_calls: 0 },
  reviewed: 0,
  swept: 0,
  resume_at_ms: 0,
};

export const filesOf = (root: string, name: string) => ({
  sqlite: join(root, `${name}.sqlite`),
  trace: join(root, `${name}.trace.jsonl`),
  lock: join(root, `${name}.lock`),
  clockLock: join(root, `${name}.clock.lock`),
  invite: join(root, `${name}.invite.json`),
  /** A copy of each linked peer's invite. Tokens stay out of the SQLite file, which can be queried and is copied. */
  links: join(root, `${name}.links`),
  snapshots: join(root, `${name}.snapshots`),
});

/** One agent's file. Its run, the operator and the slow clock may each have it open in a process of their own. */
export class Agent {
  readonly name: string;
  readonly files: ReturnType<typeof filesOf>;
  readonly db: Database;
  readonly trace: Trace;
  #lock?: ReturnType<typeof lockProbe>;

  constructor(root: string, name: string, path = filesOf(root, name).sqlite) {
    this.name = name;
    this.files = filesOf(root, name);
    this.db = new Database(path, { schema: SCHEMA });
    this.trace = new Trace(this.db, this.files.trace);
  }

  /** False for a file whose making was cut short. */
  get exists(): boolean {
    return this.#read("spec") !== undefined;
  }

  /** Whether some process is running it. */
  get isLive(): boolean {
    this.#lock ??= lockProbe(this.files.lock);
    return this.#lock.isHeld();
  }

  get spec(): Spec {
    return this.#read("spec") as Spec;
  }

  get<Key extends keyof Settings>(key: Key): Settings[Key] {
    return (this.#read(key) as Settings[Key] | undefined) ?? INITIAL[key];
  }

  set<Key extends keyof Settings | "spec">(key: Key, value: (Settings & { spec: Spec })[Key]): void {
    this.db.run("INSERT OR REPLACE INTO setting VALUES (?, ?)", key, JSON.stringify(value));
  }

  /** Adds to the trace. Call it inside `write`. */
  log(event: TraceEvent): void {
    this.trace.append(this.get("cycle"), event);
  }

  /** One transaction, and then the trace's JSONL copy. */
  write<Result>(work: () => Result): Result {
    const result = this.db.transaction(work);
    try {
      this.trace.mirror();
    } catch {
      // The work is committed, so it must not be reported as failed. The next write copies what is missing.
    }
    return result;
  }

  close(): void {
    this.#lock?.close();
    this.db.close();
  }

  #read(key: string): unknown {
    const row = this.db.get<{ value: string }>("SELECT value FROM setting WHERE key = ?", key);
    return row && JSON.parse(row.value);
  }
}
