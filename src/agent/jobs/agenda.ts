import type { Agent } from "../store/agent.ts";
import { deferItem, resumesByItself } from "./deferral.ts";
import { escalate, liveEscalations } from "./escalations.ts";
import { type Item, itemsOf, type Job, jobOf, logJob, readyItems } from "./plan.ts";

export type Work = { job: Job; items: Item[] };

/** The open jobs that wait for no decision, oldest first, one at a time. */
function* freeJobs(agent: Agent): Generator<number> {
  const held = new Set(liveEscalations(agent).map(({ subject }) => subject.job_id));
  const after = (id: number) =>
    agent.db.get<{ id: number }>("SELECT id FROM plan_job WHERE status = 'open' AND id > ? ORDER BY id LIMIT 1", id)
      ?.id;
  for (let id = after(0); id; id = after(id)) if (!held.has(id)) yield id;
}

export function nextWork(agent: Agent): Work | undefined {
  for (const id of freeJobs(agent)) {
    const items = itemsOf(agent, id);
    if (readyItems(items).length > 0) return { job: jobOf(agent, id), items };
  }
  return undefined;
}

const isHeld = (agent: Agent, job_id: number): boolean =>
  liveEscalations(agent).some(({ subject }) => subject.job_id === job_id);

export const countOpenJobs = ({ db }: Agent): number =>
  db.get<{ count: number }>("SELECT count(*) AS count FROM plan_job WHERE status = 'open'")?.count ?? 0;

/** Closes a job in which nothing is left to do or to wait for. At low autonomy that takes the operator's leave. */
export function closeIfDone(agent: Agent, job_id: number, allowed = agent.spec.dials.autonomy !== "low"): void {
  const items = itemsOf(agent, job_id);
  if (readyItems(items).length > 0 || items.some(resumesByItself)) return;
  const { title, status: before } = jobOf(agent, job_id);
  if (before !== "open" || isHeld(agent, job_id)) return;
  const status = items.every(({ state }) => state === "passed") ? "closed_full" : "closed_partial";
  if (allowed) {
    agent.db.run("UPDATE plan_job SET status = ? WHERE id = ?", status, job_id);
    logJob(agent, status, job_id, null, title);
  } else {
    const share = status === "closed_full" ? "Every item passed" : "Some items are deferred";
    escalate(agent, "close_job", `${share}, and the job "${title}" is ready to close.`, { job_id });
  }
}

/** Sets a job aside until the operator says whether to go on. */
export function stallJob(agent: Agent, job_id: number, reason: string, detail = ""): void {
  if (isHeld(agent, job_id)) return;
  for (const item of itemsOf(agent, job_id)) {
    deferItem(agent, item, { reason, condition: "The operator lets it go on.", test: { kind: "operator" } });
  }
  escalate(agent, "stalled", reason, { job_id }, detail);
}
