/** Everything but the trace. A snapshot holds these tables. */
export const STATE_TABLES = [
  "setting",
  "plan_job",
  "plan_item",
  "step",
  "intent",
  "escalation",
  "memory",
  "finding",
  "peer",
  "delegation",
  "candidate",
];

export const SCHEMA = `
  CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  CREATE TABLE trace (
    id INTEGER PRIMARY KEY, cycle INTEGER NOT NULL, at_ms INTEGER NOT NULL, kind TEXT NOT NULL,
    phase TEXT, outcome TEXT, event TEXT, output_summary TEXT, body TEXT NOT NULL
  );
  CREATE INDEX trace_by_cycle ON trace (cycle);

  CREATE TABLE plan_job (
    id INTEGER PRIMARY KEY, title TEXT NOT NULL, body TEXT NOT NULL, why TEXT NOT NULL, source TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open', opened_ms INTEGER NOT NULL, peer_key TEXT UNIQUE,
    notes TEXT NOT NULL DEFAULT '', stalled INTEGER NOT NULL DEFAULT 0, since_pass INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX open_jobs ON plan_job (id) WHERE status = 'open';

  CREATE TABLE plan_item (
    id INTEGER PRIMARY KEY, job_id INTEGER NOT NULL, ordinal INTEGER NOT NULL, description TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'open', source TEXT NOT NULL, blocked_by INTEGER,
    iteration_count INTEGER NOT NULL DEFAULT 0, completion_check TEXT NOT NULL,
    defer_reason TEXT, unblock_condition TEXT, unblock_test TEXT, recipe TEXT
  );
  CREATE INDEX items_by_job ON plan_item (job_id);
  CREATE INDEX open_items ON plan_item (id) WHERE state = 'open';
  CREATE INDEX deferred_items ON plan_item (id) WHERE state = 'deferred';

  CREATE TABLE step (
    cycle INTEGER PRIMARY KEY, job_id INTEGER NOT NULL, action TEXT NOT NULL, input TEXT NOT NULL, key TEXT NOT NULL,
    effect INTEGER NOT NULL, result TEXT NOT NULL, output TEXT NOT NULL, stamp TEXT
  );

  CREATE TABLE intent (
    key TEXT PRIMARY KEY, cycle INTEGER NOT NULL, job_id INTEGER NOT NULL, action TEXT NOT NULL, input TEXT NOT NULL,
    reported INTEGER NOT NULL DEFAULT 0
  );

  CREATE TABLE escalation (
    id INTEGER PRIMARY KEY, cycle INTEGER NOT NULL, at_ms INTEGER NOT NULL, kind TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'pending', reason TEXT NOT NULL, subject TEXT NOT NULL, detail TEXT NOT NULL,
    note TEXT, receipt_ref TEXT, applied INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX live_escalations ON escalation (id) WHERE applied = 0;

  CREATE TABLE memory (
    id INTEGER PRIMARY KEY AUTOINCREMENT, system TEXT NOT NULL, tag TEXT NOT NULL, source_kind TEXT,
    body TEXT NOT NULL, why TEXT NOT NULL, cycle INTEGER NOT NULL, created_ms INTEGER NOT NULL,
    accessed_ms INTEGER NOT NULL, accesses INTEGER NOT NULL DEFAULT 1
  );
  CREATE VIRTUAL TABLE episodic_index USING fts5 (body, tokenize = porter, detail = none);
  CREATE VIRTUAL TABLE semantic_index USING fts5 (body, tokenize = porter);

  CREATE TABLE finding (key TEXT PRIMARY KEY, rule TEXT NOT NULL, detail TEXT NOT NULL);
  CREATE TABLE peer (
    name TEXT PRIMARY KEY, lattice_id TEXT NOT NULL, essence TEXT NOT NULL
  );
  CREATE TABLE delegation (key TEXT PRIMARY KEY, job TEXT NOT NULL);
  CREATE TABLE candidate (id TEXT PRIMARY KEY, body TEXT NOT NULL, state TEXT NOT NULL, reason TEXT)
`;
