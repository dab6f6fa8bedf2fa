import { canonical } from "../../core/canonical.ts";
import type { Context } from "../../core/operation.ts";
import type { Index } from "../../store/store.ts";
import { TRIGRAM_TABLE, trigramQuery } from "../../store/trigrams.ts";
import { readEach } from "../read-each.ts";
import { objectOf, worldService } from "../world.ts";
import { EXPERIMENT, HYPOTHESIS, RELATION } from "./kinds.ts";
import { linkIndex } from "./links.ts";

export interface Search {
  query?: string;
  /** The relation's type, the hypothesis's state or the experiment's stage. */
  label?: string;
  source_ref?: string;
  target_ref?: string;
  limit: number;
}

function searchIndex(name: string, type: string, labelField: string): Index {
  return {
    name,
    types: [type],
    schema: `
      CREATE TABLE IF NOT EXISTS ${name} (seq INTEGER PRIMARY KEY, label TEXT, words TEXT);
      CREATE INDEX IF NOT EXISTS ${name}_by_label ON ${name} (label);
      CREATE VIRTUAL TABLE IF NOT EXISTS ${name}_words USING ${TRIGRAM_TABLE}`,
    add(db, { seq, content: { payload } }) {
      const words = canonical(payload).toLowerCase();
      db.run(`INSERT INTO ${name} VALUES (?, ?, ?)`, seq, String(payload[labelField]), words);
      db.run(`INSERT INTO ${name}_words (rowid, words) VALUES (?, ?)`, seq, words);
    },
  };
}

export const relationIndex = searchIndex("relations", RELATION, "relation_type");
export const hypothesisIndex = searchIndex("hypotheses", HYPOTHESIS, "state");
export const experimentIndex = searchIndex("experiments", EXPERIMENT, "stage");

/** The SQL for a search. The narrowest index drives it, newest first, so that it stops at the limit. */
function plan({ name }: Index, { query = "", label, source_ref, target_ref }: Search) {
  const words = query.toLowerCase();
  const conditions: [sql: string, value: string][] = [["instr(r.words, ?)", words]];
  const joins: string[] = [];
  let order = "r.seq";
  for (const [field, ref] of Object.entries({ target_ref, source_ref })) {
    if (!ref) continue;
    joins.unshift(`lineage_links ${field}`);
    conditions.push([
      `(${field}.digest, ${field}.field, ${field}.seq) = (unhex(?), '${field}', r.seq)`,
      ref.slice(-64),
    ]);
    order = `${field}.seq`;
  }
  if (label) conditions.push(["label = ?", label]);
  const [first, ...others] = joins;
  if (first) return { from: [first, `${name} r`, ...others], conditions, order };
  if (!trigramQuery(words)) return { from: [`${name} r`], conditions, order };
  // The label is part of the words too, and may be the rarer of the two.
  const match = `${trigramQuery(words)} ${trigramQuery(label?.toLowerCase() ?? "")}`;
  conditions.push([`r.seq = ${name}_words.rowid AND ${name}_words MATCH ?`, match]);
  return { from: [`${name}_words`, `${name} r`], conditions, order: `${name}_words.rowid` };
}

export function searchLineage<Payload>(context: Context, index: Index, search: Search) {
  const world = context.use(worldService);
  const { from, conditions, order } = plan(index, search);
  if (search.source_ref || search.target_ref) world.store.indexed(linkIndex);
  const rows = world.store.indexed(index).all<{ seq: number }>(
    `SELECT r.seq FROM ${from.join(" CROSS JOIN ")} WHERE ${conditions.map(([sql]) => sql).join(" AND ")}
     ORDER BY ${order} DESC LIMIT ?`,
    ...conditions.map(([, value]) => value),
    search.limit,
  );
  const matches = readEach(context, rows, ({ seq }) => objectOf<Payload>(world.store.at(seq)));
  const { limit } = search;
  return {
    matches,
    returned: matches.length,
    limit,
    order: "newest_first",
    ...world.basis(),
    search_is_evidence: false,
  };
}
