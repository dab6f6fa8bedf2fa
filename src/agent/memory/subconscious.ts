import type { Agent } from "../store/agent.ts";
import { forget, type Memory } from "./memory.ts";

const DEPRECATED = "[DEPRECATED]";
const HEDGE = /\b(?:maybe|perhaps|possibly|probably|not sure|i think|might be)\b/i;

function correction(agent: Agent, rule: string, memory_id: number, was: string, now: string | null): void {
  agent.log({ kind: "subconscious", rule, memory_id, was, now });
}

/** Corrects memory by rule, with no model. It reads only the knowledge stored since the last sweep. */
export function sweep(agent: Agent): void {
  const fresh = agent.db.all<Memory>("SELECT * FROM memory WHERE id > ?", agent.get("swept"));
  for (const memory of fresh.filter(({ system }) => system === "semantic")) {
    const { id, body } = memory;
    if (body.startsWith(DEPRECATED)) {
      // The marker withdraws what follows it, wherever that is stored.
      const sql = "SELECT * FROM memory WHERE system = 'semantic' AND (body = ? OR id = ?)";
      for (const stale of agent.db.all<Memory>(sql, body.slice(DEPRECATED.length).trim(), id)) {
        forget(agent, stale);
        correction(agent, "stale_semantic_marker", stale.id, stale.body, null);
      }
    } else if (HEDGE.test(body)) correction(agent, "ambiguous_semantic", id, body, body);
  }
  const last = fresh.at(-1);
  if (last) agent.set("swept", last.id);
}

/** This one reads every row, so the slow clock runs it. */
export function sweepIndexes(agent: Agent): void {
  for (const system of ["episodic", "semantic"] as const) {
    const sql = `SELECT rowid AS id, body FROM ${system}_index WHERE rowid NOT IN (SELECT id FROM memory)`;
    for (const { id, body } of agent.db.all<Memory>(sql)) {
      forget(agent, { id, system });
      correction(agent, "orphan_index_row", id, body, null);
    }
  }
}
