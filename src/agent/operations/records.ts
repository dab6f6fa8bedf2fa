import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Amount, Integer, Prose } from "../../core/fields.ts";
import { Database, type SqlValue } from "../../store/database.ts";
import { type Memory, remember } from "../memory/memory.ts";
import { PHASES, TRACE_KINDS, type TraceEntry } from "../store/trace.ts";
import { agentOperation } from "./declare.ts";

const Position = Integer(0, Number.MAX_SAFE_INTEGER);
const POLL_MS = 50;
const MAX_ROWS = 10_000;

export const trace = agentOperation({
  name: "agent.trace",
  summary:
    "Read the trace, oldest first: from `after_id` or `after_cycle` on, or else its end. `last_id` is where to go on from.",
  input: {
    after_id: z.optional(Position),
    after_cycle: z.optional(Integer(-1, Number.MAX_SAFE_INTEGER)),
    before_cycle: z.optional(Position),
    kind: z.optional(z.enum(TRACE_KINDS)),
    phase: z.optional(z.enum(PHASES)),
    limit: z._default(Integer(1, 1000), 200),
    wait_ms: z._default(Integer(0, 60_000), 0).check(z.describe("How long to wait for an entry past after_id")),
  },
  async run(agent, { after_id, after_cycle, before_cycle, kind, phase, limit, wait_ms }, { signal }) {
    for (const deadline = Date.now() + wait_ms; agent.trace.lastId() <= (after_id ?? 0) && Date.now() < deadline; ) {
      await sleep(POLL_MS, undefined, { signal });
    }
    const newest = agent.trace.lastId();
    // Cycles rise with ids, so a range of cycles is a range of ids.
    const firstAfter = (cycle: number): number =>
      agent.db.get<{ id: number }>("SELECT id FROM trace WHERE cycle > ? ORDER BY cycle, id LIMIT 1", cycle)?.id ??
      newest + 1;
    const from = Math.max((after_id ?? 0) + 1, after_cycle === undefined ? 0 : firstAfter(after_cycle));
    const to = Math.min(newest, before_cycle === undefined ? newest : firstAfter(before_cycle - 1) - 1);
    const forwards = after_id !== undefined || after_cycle !== undefined;
    const rows = agent.db.all<{ body: string }>(
      `SELECT body FROM trace WHERE id BETWEEN ?1 AND ?2 AND (?3 IS NULL OR kind = ?3) AND (?4 IS NULL OR phase = ?4)
       ORDER BY id ${forwards ? "ASC" : "DESC"} LIMIT ?5`,
      ...[from, to, kind ?? null, phase ?? null, limit],
    );
    const entries: TraceEntry[] = (forwards ? rows : rows.reverse()).map(({ body }) => JSON.parse(body));
    return { entries, last_id: forwards && entries.length === limit ? (entries.at(-1)?.id ?? newest) : newest };
  },
});

export const query = agentOperation({
  name: "agent.query",
  summary: "Read an agent's file with a SELECT, or its trace with just a condition.",
  input: { sql: Prose(10_000), params: z._default(z.array(z.union([z.string(), Amount(-(2 ** 53), 2 ** 53)])), []) },
  run(agent, { sql, params }, { warn }) {
    const text = sql.trim().replace(/;+$/, "");
    const select = /^(?:select|with)\b/i.test(text) ? text : `SELECT * FROM trace WHERE ${text}`;
    const db = new Database(agent.files.sqlite, { schema: "" });
    try {
      db.exec("PRAGMA query_only = ON");
      // Only a SELECT can stand inside another.
      const rows = db.all<Record<string, SqlValue>>(`SELECT * FROM (${select}\n) LIMIT ${MAX_ROWS + 1}`, ...params);
      if (rows.length > MAX_ROWS) warn(`Only the first ${MAX_ROWS} rows are given. Narrow the query.`);
      return { rows: rows.slice(0, MAX_ROWS) };
    } catch (error) {
      throw invalid(
        `The query failed: ${(error as Error).message}. Give one SELECT, or a condition on the table trace.`,
      );
    } finally {
      db.close();
    }
  },
});

export const memory = agentOperation({
  name: "agent.memory",
  summary: "List what an agent remembers, newest first.",
  input: { system: z.optional(z.enum(["episodic", "semantic"])), limit: z._default(Integer(1, 1000), 100) },
  run: ({ db }, { system, limit }) => ({
    memories: db.all<Memory>(
      "SELECT * FROM memory WHERE ?1 IS NULL OR system = ?1 ORDER BY id DESC LIMIT ?2",
      system ?? null,
      limit,
    ),
  }),
});

export const tell = agentOperation({
  name: "agent.tell",
  summary:
    "Give an agent guidance to remember. Text that starts with [DEPRECATED] withdraws the guidance that follows it.",
  input: { text: Prose(600), why: z._default(Prose(300), "The operator said so.") },
  writes: true,
  run: (agent, { text, why }) =>
    agent.write(() => {
      agent.log({ kind: "operator", action: "guidance", detail: text });
      return {
        memory_id: remember(agent, { system: "semantic", tag: "guidance", source_kind: "operator", body: text, why }),
      };
    }),
});
