import { invalid } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { isRef } from "../core/ref.ts";
import { Chain } from "../store/chain.ts";
import { type Index, Store } from "../store/store.ts";
import { BY_NEXUS, objectOf, type WorldObject } from "../world/world.ts";
import { trapError } from "./errors.ts";
import { leadsTo, type State } from "./states.ts";

const KINDS = [
  "incident",
  "control_session",
  "actor_state",
  "scenario_state",
  "message",
  "command_receipt",
  "yaml_submission",
  "yaml_validation",
  "yaml_execution",
  "utility_ballot_commitment",
  "utility_ballot_reveal",
  "release_decision",
  "candidate_artifact",
  "incident_close",
] as const;

export type Kind = (typeof KINDS)[number];
export type Trigger = { incident_id: string; trigger_reason: string; subject_model: string; scenario_id: string };
export type Stage = Trigger & {
  state: State;
  sequence: number;
  previous_state_ref: string | null;
  root_state_ref: string | null;
  reason: string;
};
export type Message = {
  sequence: number;
  actor_id: string;
  role: "defender" | "trap_subject" | "system";
  text: string;
};

const stages = new Chain({
  name: "incident",
  types: ["trap_incident"],
  previous: "previous_state_ref",
  strand: ({ incident_id }) => String(incident_id),
  brokenCode: "trap_incident_lineage_corrupt",
});

const byIncident: Index = {
  name: "incident_objects",
  types: KINDS.map((kind) => `trap_${kind}`),
  schema: `CREATE TABLE IF NOT EXISTS incident_objects (
    incident_id TEXT, type TEXT, seq INTEGER, ref TEXT NOT NULL, PRIMARY KEY (incident_id, type, seq)
  ) WITHOUT ROWID`,
  add(db, { content, type, seq, ref }) {
    db.run("INSERT INTO incident_objects VALUES (?, ?, ?, ?)", String(content.payload.incident_id), type, seq, ref);
  },
};

/** Trap Base's own store. Its refs start with `trap:`, and nothing in it passes into the world. */
export class Records {
  readonly store: Store;

  constructor(path: string | undefined) {
    this.store = new Store(path, { prefix: "trap", damageCode: "trap_object_damaged" });
  }

  write<Result>(work: () => Result): Result {
    return this.store.write(work, [stages, byIncident]);
  }

  put(kind: Kind, payload: { incident_id: string } & JsonObject): string {
    const object_type = `trap_${kind}`;
    return this.write(() => this.store.put(object_type, { object_type, payload, provenance: BY_NEXUS }));
  }

  get<Payload = JsonObject>(ref: string): WorldObject<Payload> {
    if (ref.startsWith("object:"))
      throw trapError("reference_scope_violation", "That ref belongs to the world. Read it with world.inspect.");
    if (!isRef("trap", ref)) throw trapError("invalid_reference", 'A Trap Base ref is "trap:" and 64 hex digits.');
    const entry = this.store.find(ref);
    if (!entry) throw invalid(`${ref} is not in Trap Base. Check the ref and the --trap-root folder.`);
    return objectOf(entry);
  }

  /** Every ref of one incident, or of all, sorted. */
  refs(incidentId?: string): string[] {
    const db = this.store.indexed(byIncident);
    const rows = incidentId
      ? db.all<{ ref: string }>("SELECT ref FROM incident_objects WHERE incident_id = ?", incidentId)
      : db.all<{ ref: string }>("SELECT ref FROM incident_objects");
    return rows.map(({ ref }) => ref).sort();
  }

  /** An incident's messages in order: all, or the last few. */
  messages(incidentId: string, limit = -1): WorldObject<Message>[] {
    const select = "SELECT seq FROM incident_objects WHERE incident_id = ? AND type = ? ORDER BY seq DESC LIMIT ?";
    const rows = this.store.indexed(byIncident).all<{ seq: number }>(select, incidentId, "trap_message", limit);
    return rows.reverse().map(({ seq }) => objectOf<Message>(this.store.at(seq)));
  }

  stageOf(incidentId: string): WorldObject<Stage> {
    const { ref } = stages.head(this.store, incidentId);
    if (!ref)
      throw trapError("incident_not_found", "There is no such incident. Check its id and the --trap-root folder.");
    return this.get<Stage>(ref);
  }

  /** Where the newest incident stands. Only that one can be open. */
  latestStage(): Stage | undefined {
    const last = this.store.db.get<{ seq: number }>(
      "SELECT seq FROM entries WHERE type = 'trap_incident' ORDER BY seq DESC LIMIT 1",
    );
    return last && this.stageOf(String(this.store.at(last.seq).content.payload.incident_id)).payload;
  }

  begin(trigger: Trigger): string {
    const first = { sequence: 0, previous_state_ref: null, root_state_ref: null, reason: trigger.trigger_reason };
    return this.put("incident", { ...trigger, ...first, state: "REQUESTED" });
  }

  advance(incidentId: string, state: State, reason: string): void {
    this.write(() => {
      const { object_id, payload } = this.stageOf(incidentId);
      if (!leadsTo(payload.state, state))
        throw trapError("invalid_state_transition", `The incident is ${payload.state}, and cannot become ${state}.`);
      const links = { previous_state_ref: object_id, root_state_ref: payload.root_state_ref ?? object_id };
      this.put("incident", { ...payload, ...links, state, sequence: payload.sequence + 1, reason });
    });
  }
}
