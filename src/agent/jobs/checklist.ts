import { NexusError, toNexusError } from "../../core/errors.ts";
import { shorten } from "../../core/text.ts";
import type { Agent } from "../store/agent.ts";
import { describeCheck, type Hook, hookFault, isCheap, type Probe, pathsOf } from "./hooks.ts";
import { appendItem, type Item, itemsOf, jobOf, judged, logJob, readyItems } from "./plan.ts";

const ITERATION_CAP = 5;
export const MAX_APPENDED = 25;

type CheckOutcome =
  "passed" | "failed_iterating" | "judgement_required" | "iteration_cap_exceeded" | "blocked" | "awaiting_operator";

/** What a check found. Only this module can make one that counts. */
export type CheckRun = Readonly<{ item: Item; outcome: CheckOutcome; detail: string; steps: string[] }>;

export class PassByAssertionError extends NexusError {
  constructor(item: Item) {
    super("pass_by_assertion", `Item ${item.id} passes only by a check that ran. Run its check.`);
    this.name = "PassByAssertionError";
  }
}

const genuine = new WeakSet<CheckRun>();

function found(item: Item, outcome: CheckOutcome, detail: string, steps: string[] = []): CheckRun {
  const run = Object.freeze({ item, outcome, detail, steps });
  genuine.add(run);
  return run;
}

function failed(item: Item, fault: string): CheckRun {
  const spent = item.iteration_count + 1 >= (item.completion_check.iterationCap ?? ITERATION_CAP);
  return found(item, spent ? "iteration_cap_exceeded" : "failed_iterating", fault);
}

async function passed(item: Item, probe: Probe): Promise<CheckRun> {
  const plan = item.source === "plan" ? await probe.text(pathsOf(item.completion_check)[0] as string) : "";
  const steps = [...(plan ?? "").matchAll(/- \[ \](.*)/g)].map(([, step = ""]) => shorten(step.trim(), 500));
  return found(item, "passed", describeCheck(item.completion_check), steps.filter(Boolean).slice(0, MAX_APPENDED));
}

/** A hook that could not run does not hold. */
async function firstFault(hooks: Hook[], probe: Probe): Promise<string | undefined> {
  for (const hook of hooks) {
    const fault = await hookFault(hook, probe).catch((thrown) => {
      const error = toNexusError(thrown);
      if (error.code === "cancelled") throw error;
      return error.message;
    });
    if (fault) return fault;
  }
  return undefined;
}

/** Runs the cheap hooks. If they are the whole check and they hold, the item may pass. */
export async function glance(item: Item, probe: Probe): Promise<{ fault?: string; run?: CheckRun }> {
  const { hooks, judgement } = item.completion_check;
  const fault = await firstFault(hooks.filter(isCheap), probe);
  return { fault, run: fault || judgement || !hooks.every(isCheap) ? undefined : await passed(item, probe) };
}

const needsAttesting = ({ completion_check }: Item): boolean =>
  completion_check.hooks.some(({ name }) => name === "operator_attested");

/** Runs the whole check, as far as code can take it. `siblings` are all the items of its job. */
export async function attemptCheck(item: Item, siblings: Item[], probe: Probe): Promise<CheckRun> {
  if (!readyItems(siblings).some(({ id }) => id === item.id)) {
    return found(item, "blocked", `Item ${item.blocked_by} must pass first.`);
  }
  const unfinished = siblings.find(
    (other) => other.state !== "passed" && !needsAttesting(other) && other.blocked_by !== item.id,
  );
  if (needsAttesting(item) && unfinished) return found(item, "blocked", `Item ${unfinished.id} must pass first.`);
  const { hooks, judgement } = item.completion_check;
  const fault = await firstFault(hooks, probe);
  if (fault) return failed(item, fault);
  if (needsAttesting(item)) return found(item, "awaiting_operator", judgement?.criterion ?? item.description);
  return judgement ? found(item, "judgement_required", judgement.criterion) : passed(item, probe);
}

/** Settles a check whose hooks held, with the word of a Council or of the operator. */
export function recordJudgement(run: CheckRun, accepted: boolean, reason: string): CheckRun {
  const open = run.outcome === "judgement_required" || run.outcome === "awaiting_operator";
  if (!genuine.has(run) || !open) throw new PassByAssertionError(run.item);
  return accepted ? found(run.item, "passed", reason) : failed(run.item, reason);
}

/** The steps of a plan are the agent's own, so somebody else judges the whole at their end. */
function chainSteps(agent: Agent, job_id: number, steps: string[]): void {
  let blocked_by: number | undefined;
  for (const description of steps) {
    const completion_check = { hooks: [{ name: "step_acknowledged" as const }] };
    blocked_by = appendItem(agent, job_id, "agent", { description, completion_check, blocked_by });
  }
  const { title, body, source } = jobOf(agent, job_id);
  const completion_check = judged(shorten(`This job is done: ${title}\n${body}`.trim(), 2000));
  appendItem(agent, job_id, source, { description: "Have the finished job judged.", completion_check, blocked_by });
}

export function markPassed(agent: Agent, run: CheckRun): void {
  const { item, outcome, detail, steps } = run;
  if (!genuine.has(run) || outcome !== "passed") throw new PassByAssertionError(item);
  if (!itemsOf(agent, item.job_id).some(({ id, state }) => id === item.id && state === "open")) return;
  agent.db.run("UPDATE plan_item SET state = 'passed' WHERE id = ?", item.id);
  logJob(agent, "item_passed", item.job_id, item.id, detail);
  if (item.source === "plan") chainSteps(agent, item.job_id, steps);
}

export function markFailed(agent: Agent, { item, detail }: CheckRun): void {
  agent.db.run("UPDATE plan_item SET iteration_count = iteration_count + 1 WHERE id = ?", item.id);
  logJob(agent, "item_failed_iterating", item.job_id, item.id, shorten(detail, 2000));
}
