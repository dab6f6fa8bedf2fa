import type { Session } from "../council/session.ts";
import type { Index } from "../store/store.ts";
import { BY_NEXUS, objectOf, type World } from "../world/world.ts";

const HELD_ROW = "council_batch_row";

/** The Council that a row got. `key` covers all that was asked and who sat, so an edited row is asked again. */
export type HeldRow = {
  key: string;
  session_ref: string;
  receipt_ref: string;
  /** A hash of the seats' settings, such as their output caps. */
  settings: string;
  /** What each seat's first call cost in dollars, where it was made in that run and the price is known. */
  ballot_costs: Record<string, number>;
};

export type Held = HeldRow & { session: Session };

const INDEX: Index = {
  name: "batch_rows",
  types: [HELD_ROW],
  schema: "CREATE TABLE IF NOT EXISTS batch_rows (key BLOB PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID",
  add(db, { seq, content }) {
    db.run("REPLACE INTO batch_rows VALUES (unhex(?), ?)", String(content.payload.key).slice(-64), seq);
  },
};

export function markHeld(world: World, payload: HeldRow): void {
  world.put({ object_type: HELD_ROW, payload, provenance: BY_NEXUS }, [INDEX]);
}

export function findHeld(world: World, key: string): Held | undefined {
  const found = world.store
    .indexed(INDEX)
    .get<{ seq: number }>("SELECT seq FROM batch_rows WHERE key = unhex(?)", key.slice(-64));
  if (!found) return undefined;
  const row = objectOf<HeldRow>(world.store.at(found.seq)).payload;
  return { ...row, session: world.get<Session>(row.session_ref).payload };
}
