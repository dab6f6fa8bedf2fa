import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { NexusError } from "../core/errors.ts";
import { service } from "../core/host.ts";
import type { Roots } from "../core/roots.ts";
import type { Thread } from "../offline/engine/follow-ups.ts";
import type { Citation } from "../offline/engine/look-up.ts";
import { Database } from "../store/database.ts";
import type { Step } from "../tools/loop/step.ts";

/** What a conversation carries from one turn to the next. */
export type Setting = { seat: string; tools: boolean; evidence_refs: string[]; thread: Thread };

export type Session = Setting & { id: string; name: string; created_at: string; updated_at: string };

export type Turn = {
  input: string;
  output: string;
  intent: string;
  quality: number;
  sources: Citation[];
  tool_calls: Omit<Step, "text">[];
  timestamp: string;
  duration_ms: number;
};

const SCHEMA = `
  CREATE TABLE sessions (id TEXT PRIMARY KEY, updated_at TEXT NOT NULL, body TEXT NOT NULL);
  CREATE INDEX sessions_by_time ON sessions (updated_at);
  CREATE TABLE turns (id INTEGER PRIMARY KEY, session TEXT NOT NULL, body TEXT NOT NULL);
  CREATE INDEX turns_by_session ON turns (session)`;

export const lockOf = ({ memory }: Roots, id: string): string => join(memory, "locks", id);

export function newSession(): Session {
  const now = new Date().toISOString();
  const setting = { seat: "offline", tools: false, evidence_refs: [], thread: {} };
  return { id: randomBytes(6).toString("hex"), name: "", created_at: now, updated_at: now, ...setting };
}

/** Saved conversations. Every text given to it must already be scrubbed. */
class Sessions {
  readonly #db: Database;

  constructor(folder: string) {
    this.#db = new Database(join(folder, "chats.sqlite"), { schema: SCHEMA });
    this.#db.exec("PRAGMA secure_delete = ON");
  }

  /** By its id, else by its name; `last` is the latest. */
  get(key: string): Session {
    const [found] = [
      ...this.#bodies<Session>("sessions WHERE id = ?", key),
      ...(/^[\da-f]{12}$/.test(key)
        ? []
        : this.#bodies<Session>(
            "sessions WHERE body ->> 'name' = ?1 OR ?1 = 'last' ORDER BY updated_at DESC LIMIT 1",
            key,
          )),
    ];
    if (found) return found;
    throw new NexusError("not_found", `There is no conversation "${key}". /sessions in nexus chat lists them.`);
  }

  list(limit: number): Session[] {
    return this.#bodies("sessions ORDER BY updated_at DESC LIMIT ?", limit);
  }

  save(session: Session, turn?: Turn): void {
    this.#db.transaction(() => {
      this.#db.run(
        "INSERT OR REPLACE INTO sessions VALUES (?, ?, ?)",
        session.id,
        session.updated_at,
        JSON.stringify(session),
      );
      if (turn) this.#db.run("INSERT INTO turns VALUES (NULL, ?, ?)", session.id, JSON.stringify(turn));
    });
  }

  remove(id: string): void {
    this.#db.transaction(() => {
      this.#db.run("DELETE FROM turns WHERE session = ?", id);
      this.#db.run("DELETE FROM sessions WHERE id = ?", id);
    });
  }

  /** The last turns of a conversation, oldest first. */
  turns(id: string, limit: number): Turn[] {
    return this.#bodies<Turn>("turns WHERE session = ? ORDER BY id DESC LIMIT ?", id, limit).reverse();
  }

  /** Turns of any conversation that hold a text, newest first. */
  search(text: string, limit: number): Turn[] {
    const said = "lower((body ->> 'input') || ' ' || (body ->> 'output'))";
    return this.#bodies(`turns WHERE instr(${said}, lower(?)) ORDER BY id DESC LIMIT ?`, text, limit);
  }

  turnsOfQuality(least: number): Turn[] {
    return this.#bodies("turns WHERE body ->> 'quality' >= ? ORDER BY id", least);
  }

  close(): void {
    this.#db.close();
  }

  #bodies<Body>(from: string, ...values: (string | number)[]): Body[] {
    return this.#db.all<{ body: string }>(`SELECT body FROM ${from}`, ...values).map(({ body }) => JSON.parse(body));
  }
}

export const sessionsService = service(
  ({ roots }) => new Sessions(roots.memory),
  (sessions) => sessions.close(),
);
