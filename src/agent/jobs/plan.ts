import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Prose } from "../../core/fields.ts";
import type { SqlValue } from "../../store/database.ts";
import type { Agent } from "../store/agent.ts";
import { type Check, CompletionCheck } from "./hooks.ts";

export type Job = {
  id: number;
  title: string;
  body: string;
  why: string;
  /** `operator`, or `peer:ID`. */
  source: string;
  status: "open" | "closed_full" | "closed_partial";
  opened_ms: number;
  /** The model's own summary of where the job stands. */
  notes: string;
  /** Cycles since anything new happened, and since an item passed. */
  stalled: number;
  since_pass: number;
};

export type Item = {
  id: number;
  job_id: number;
  ordinal: number;
  description: string;
  state: "open" | "passed" | "deferred";
  source: string;
  blocked_by: number | null;
  iteration_count: number;
  completion_check: Check;
  defer_reason: string | null;
  unblock_condition: string | null;
  unblock_test: string | null;
};

export const MAX_ITEMS = 200;

export const NewItem = z.object({
  description: Prose(2000),
  completion_check: z.optional(CompletionCheck).check(z.describe("Default: a judgement of the description")),
});

export const JobFields = {
  title: Prose(500),
  body: z._default(z.string().check(z.maxLength(8000)), ""),
  why: z._default(z.string().check(z.maxLength(1000)), ""),
  items: z._default(z.array(NewItem).check(z.maxLength(MAX_ITEMS)), []),
};

type Addition = { description: string; completion_check?: Check; blocked_by?: number };

export type NewJob = Pick<Job, "title" | "body" | "why"> & { items: Addition[] };

export const judged = (criterion: string): Check => ({ hooks: [], judgement: { criterion } });

export const itemsWhere = ({ db }: Agent, condition: string, ...values: SqlValue[]): Item[] =>
  db
    .all<Item & { completion_check: string }>(`SELECT * FROM plan_item WHERE ${condition}`, ...values)
    .map((row) => ({ ...row, completion_check: JSON.parse(row.completion_check) }));

export const itemsOf = (agent: Agent, job_id: number): Item[] => itemsWhere(agent, "job_id = ? ORDER BY id", job_id);

export function itemOf(agent: Agent, id: number): Item {
  const [item] = itemsWhere(agent, "id = ?", id);
  if (!item) throw invalid(`${agent.name} has no item ${id}. Its status lists them.`);
  return item;
}

const JOB_COLUMNS = "id, title, body, why, source, status, opened_ms, notes, stalled, since_pass";

export const jobsWhere = ({ db }: Agent, condition: string, ...values: SqlValue[]): Job[] =>
  db.all<Job>(`SELECT ${JOB_COLUMNS} FROM plan_job WHERE ${condition}`, ...values);

export function jobOf(agent: Agent, id: number): Job {
  const [job] = jobsWhere(agent, "id = ?", id);
  if (!job) throw invalid(`${agent.name} has no job ${id}. Its status lists them.`);
  return job;
}

export const logJob = (agent: Agent, event: string, job_id: number, item_id: number | null, detail: string): void =>
  agent.log({ kind: "job", event, job_id, item_id, detail });

export function reopenJob({ db }: Agent, job_id: number): void {
  db.run("UPDATE plan_job SET status = 'open' WHERE id = ?", job_id);
}

export function setCourse({ db }: Agent, { id, notes, stalled, since_pass }: Job): void {
  db.run("UPDATE plan_job SET notes = ?, stalled = ?, since_pass = ? WHERE id = ?", notes, stalled, since_pass, id);
}

function insertItem({ db }: Agent, job_id: number, source: string, item: Addition): number {
  const { description, completion_check = judged(description), blocked_by = null } = item;
  const { lastInsertRowid } = db.run(
    `INSERT INTO plan_item (job_id, ordinal, description, source, blocked_by, completion_check)
     SELECT ?1, count(*) + 1, ?2, ?3, ?4, ?5 FROM plan_item WHERE job_id = ?1`,
    ...[job_id, description, source, blocked_by, JSON.stringify(completion_check)],
  );
  return Number(lastInsertRowid);
}

export function appendItem(agent: Agent, job_id: number, source: string, item: Addition): number {
  const id = insertItem(agent, job_id, source, item);
  reopenJob(agent, job_id);
  logJob(agent, "item_appended", job_id, id, item.description);
  return id;
}

/** A job that comes with no items starts with one: to write its plan. */
export function openJob(agent: Agent, source: string, { title, body, why, items }: NewJob, peerKey?: string): number {
  const sql = "INSERT INTO plan_job (title, body, why, source, opened_ms, peer_key) VALUES (?, ?, ?, ?, ?, ?)";
  const id = Number(agent.db.run(sql, title, body, why, source, Date.now(), peerKey ?? null).lastInsertRowid);
  for (const item of items) insertItem(agent, id, source, item);
  if (items.length === 0) {
    const path = `${agent.name}-plan-${id}.md`;
    insertItem(agent, id, "plan", {
      description: `Write the plan for this job to ${path}, with one "- [ ] step" line for each step.`,
      completion_check: { hooks: [{ name: "content_contains", args: { path, needle: "- [ ]" } }] },
    });
  }
  logJob(agent, "opened", id, null, title);
  return id;
}

/** The open items of a job that wait for no other. */
export const readyItems = (items: Item[]): Item[] =>
  items.filter(
    ({ state, blocked_by }) =>
      state === "open" && !items.some((other) => other.id === blocked_by && other.state !== "passed"),
  );
