import { join } from "node:path";
import { NexusError } from "../core/errors.ts";
import { Chain } from "../store/chain.ts";
import { type Entry, type Index, Store } from "../store/store.ts";

export const ACTION_TYPES = [
  "actor.direct_response",
  "council.phase_response",
  "council.ballot",
  "failsafe.rehabilitation_response",
  "trap.subject_response",
  "wall.ai_post",
  "game.move",
  "agent.decision",
] as const;

export type ActionType = (typeof ACTION_TYPES)[number];
export type Output = { kind: "text"; text: string } | { kind: "ballot"; choice: string; rationale: string };

export type Action = {
  action_type: ActionType;
  actor: { member_id: string; model_id: string; adapter_id: string; actor_kind: string };
  context: {
    session_id: string | null;
    phase: string | null;
    mode_id: string | null;
    geometry_region_id: string | null;
    evidence_snapshot_ref: string | null;
    attempt: string;
    stimulus_ref: string;
    synthetic_context: boolean;
  };
  output: Output & { stored_char_count: number; secret_scrubbed: boolean; scrubbed_types: string[] };
};

export type Recorded = { recorded_at_utc: string; action: Action };
type Payload = Recorded & { schema_version: string; sequence: number; previous_record_ref: string | null };
export type LedgerRecord = { record_ref: string; record_type: string; payload: Payload };
type Filter = { action_type?: string; member_id?: string };
type Count = { action_type: string; member_id: string; adapter_id: string; records: number; scrubbed: number };

const RECORD = "ai_action_record";
const MATCHES = "(?1 IS NULL OR action_type = ?1) AND (?2 IS NULL OR member_id = ?2)";

const chain = new Chain({
  name: "Stenographer",
  types: [RECORD],
  previous: "previous_record_ref",
  brokenCode: "stenographer_lineage_corrupt",
});

/** Records fall into groups by action and actor, so that counting and filtering never read the whole ledger. */
const groups: Index = {
  name: "record_groups",
  types: [RECORD],
  schema: `
    CREATE TABLE IF NOT EXISTS record_groups (
      id INTEGER PRIMARY KEY, action_type TEXT, member_id TEXT, adapter_id TEXT, records INTEGER, scrubbed INTEGER,
      UNIQUE (action_type, member_id, adapter_id)
    );
    CREATE TABLE IF NOT EXISTS grouped_records (id INTEGER, seq INTEGER, PRIMARY KEY (id, seq)) WITHOUT ROWID`,
  add(db, { seq, content }) {
    const { action_type, actor, output } = (content.payload as Payload).action;
    const group = [action_type, actor.member_id, actor.adapter_id];
    db.run(
      `INSERT INTO record_groups VALUES (NULL, ?, ?, ?, 1, ?)
       ON CONFLICT DO UPDATE SET records = records + 1, scrubbed = scrubbed + excluded.scrubbed`,
      ...group,
      Number(output.secret_scrubbed),
    );
    db.run(
      "INSERT INTO grouped_records SELECT id, ? FROM record_groups WHERE (action_type, member_id, adapter_id) = (?, ?, ?)",
      seq,
      ...group,
    );
  },
};

const recordOf = ({ ref, content }: Entry): LedgerRecord => ({
  record_ref: ref,
  record_type: RECORD,
  payload: content.payload as Payload,
});

/** The Stenographer's own store: one chain with a record for every model output. */
export class Ledger {
  readonly store: Store;

  constructor(root: string | undefined) {
    // No caller waits for a record, so none should wait for the disk on its account either.
    const options = { prefix: "steno", damageCode: "stenographer_store_corrupt", durable: false };
    this.store = new Store(root && join(root, "ledger.sqlite"), options);
  }

  append(batch: Recorded[]): void {
    this.store.write(() => {
      let { ref: previous, length: sequence } = chain.head(this.store);
      for (const recorded of batch) {
        sequence += 1;
        const payload = {
          schema_version: "nexus-stenographer/1",
          sequence,
          previous_record_ref: previous,
          ...recorded,
        };
        previous = this.store.put(RECORD, { record_type: RECORD, payload });
      }
    }, [chain, groups]);
  }

  head(): { record_count: number; head_ref: string | null } {
    const { ref, length } = chain.head(this.store);
    if (ref && !this.store.find(ref)) {
      throw new NexusError("stenographer_lineage_corrupt", `The newest record, ${ref}, is gone. Restore a backup.`);
    }
    return { record_count: length, head_ref: ref };
  }

  find(ref: string): LedgerRecord | undefined {
    const entry = this.store.find(ref);
    return entry && recordOf(entry);
  }

  at(sequence: number): LedgerRecord {
    return recordOf(this.store.at(sequence));
  }

  counts({ action_type, member_id }: Filter = {}): (Count & { id: number })[] {
    return this.store
      .indexed(groups)
      .all(`SELECT * FROM record_groups WHERE ${MATCHES}`, action_type ?? null, member_id ?? null);
  }

  /** The sequence numbers of the latest matches, newest first. */
  latest(filter: Filter, limit: number): number[] {
    const newest = "SELECT seq FROM grouped_records WHERE id = ? ORDER BY seq DESC LIMIT ?";
    const rows = this.counts(filter).flatMap(({ id }) => this.store.db.all<{ seq: number }>(newest, id, limit));
    return rows
      .map(({ seq }) => seq)
      .sort((a, b) => b - a)
      .slice(0, limit);
  }

  verify(): void {
    chain.verify(this.store);
  }
}
