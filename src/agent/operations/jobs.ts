import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Integer } from "../../core/fields.ts";
import { describeCheck } from "../jobs/hooks.ts";
import { appendItem, itemOf, itemsOf, JobFields, jobOf, jobsWhere, MAX_ITEMS, NewItem, openJob } from "../jobs/plan.ts";
import { Id } from "../spec.ts";
import type { Agent } from "../store/agent.ts";
import { agentOperation } from "./declare.ts";

/** Newest first. */
export const latestJobs = (agent: Agent, limit: number, before = Number.MAX_SAFE_INTEGER) =>
  jobsWhere(agent, "id < ? ORDER BY id DESC LIMIT ?", before, limit).map((job) => ({
    ...job,
    items: itemsOf(agent, job.id).map((item) => ({ ...item, passes_when: describeCheck(item.completion_check) })),
  }));

export const job = agentOperation({
  name: "agent.job",
  summary: "Hand an agent a job. With no items, it writes a plan first.",
  input: JobFields,
  writes: true,
  run: (agent, input) =>
    agent.write(() => {
      agent.log({ kind: "operator", action: "job_handed", detail: input.title });
      const job_id = openJob(agent, "operator", input);
      return { job_id, item_ids: itemsOf(agent, job_id).map(({ id }) => id) };
    }),
});

export const item = agentOperation({
  name: "agent.item",
  summary: "Add an item to a job. A closed job opens again.",
  input: { job_id: Id, ...NewItem.shape, blocked_by: z.optional(Id) },
  writes: true,
  run: (agent, { job_id, ...addition }) =>
    agent.write(() => {
      const { id } = jobOf(agent, job_id);
      if (addition.blocked_by && itemOf(agent, addition.blocked_by).job_id !== id) {
        throw invalid("An item can wait only for another of its own job. Name one of those.");
      }
      if (itemsOf(agent, id).length >= MAX_ITEMS)
        throw invalid(`A job holds ${MAX_ITEMS} items at most. Start another.`);
      return { item_id: appendItem(agent, id, "operator", addition) };
    }),
});

export const jobs = agentOperation({
  name: "agent.jobs",
  summary: "List an agent's jobs with their items, newest first.",
  input: { limit: z._default(Integer(1, 200), 20), before_id: z.optional(Id) },
  run: (agent, { limit, before_id }) => ({ jobs: latestJobs(agent, limit, before_id) }),
});
