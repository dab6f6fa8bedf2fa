import { invalid } from "../../core/errors.ts";
import { plural, shorten } from "../../core/text.ts";
import { terms, words } from "../../evidence/terms.ts";
import type { Agent } from "../store/agent.ts";

/** What can be perceived again, such as a file's content, has no tag here: a copy of it would only go stale. */
const TAGS = ["decision", "guidance", "attribution", "cycle-outcome", "commitment"] as const;

export type Memory = {
  id: number;
  system: "episodic" | "semantic";
  tag: (typeof TAGS)[number];
  source_kind: "promoted" | "operator" | null;
  body: string;
  why: string;
  cycle: number;
  created_ms: number;
  accessed_ms: number;
  accesses: number;
};

export type NewMemory = Pick<Memory, "system" | "tag" | "body" | "why"> & Partial<Pick<Memory, "source_kind">>;

export const DAY_MS = 86_400_000;
const OLD_DAYS = 30;
const QUERY_WORDS = 12;

export function remember(agent: Agent, { system, tag, source_kind = null, body, why }: NewMemory): number {
  if (!TAGS.includes(tag)) throw invalid(`A memory's tag must be one of: ${TAGS.join(", ")}.`);
  if (!why.trim()) throw invalid("A memory needs a reason. Say why it is worth keeping.");
  const text = shorten(body, 600);
  const { lastInsertRowid: id } = agent.db.run(
    `INSERT INTO memory (system, tag, source_kind, body, why, cycle, created_ms, accessed_ms)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7)`,
    ...[system, tag, source_kind, text, shorten(why, 300), agent.get("cycle"), Date.now()],
  );
  agent.db.run(`INSERT INTO ${system}_index (rowid, body) VALUES (?, ?)`, id, text);
  return Number(id);
}

export function forget({ db }: Agent, { id, system }: Pick<Memory, "id" | "system">): void {
  db.run("DELETE FROM memory WHERE id = ?", id);
  db.run(`DELETE FROM ${system}_index WHERE rowid = ?`, id);
}

/** The knowledge that matches best, then the newest episodes that match and are older than `beforeCycle`. */
export function recall({ db }: Agent, topic: string, breadth: number, beforeCycle: number): Memory[] {
  const telling = [...new Set(words(topic))].filter((word) => terms(word).length > 0);
  const query = telling
    .slice(0, QUERY_WORDS)
    .map((word) => `"${word}"`)
    .join(" OR ");
  if (!query) return [];
  const matching = (system: string): string =>
    `SELECT memory.* FROM ${system}_index(?) AS hit CROSS JOIN memory ON memory.id = hit.rowid`;
  const known = db.all<Memory>(`${matching("semantic")} ORDER BY hit.rank LIMIT ?`, query, Math.ceil(breadth / 2));
  const sql = `${matching("episodic")} WHERE cycle < ? ORDER BY hit.rowid DESC LIMIT ?`;
  return [...known, ...db.all<Memory>(sql, query, beforeCycle, breadth - known.length)];
}

export function countAccess({ db }: Agent, memories: Memory[]): void {
  const sql = "UPDATE memory SET accesses = accesses + 1, accessed_ms = ? WHERE id = ?";
  for (const { id } of memories) db.run(sql, Date.now(), id);
}

export function describeMemory({ body, created_ms }: Memory): string {
  const days = Math.floor((Date.now() - created_ms) / DAY_MS);
  const age = days < 1 ? "today" : `${plural(days, "day")} old`;
  return `(${age}${days > OLD_DAYS ? "; check that it still holds" : ""}) ${body}`;
}
