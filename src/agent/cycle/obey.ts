import { closeIfDone, type Work } from "../jobs/agenda.ts";
import { testOf, unblockItem } from "../jobs/deferral.ts";
import { type Escalation, markApplied } from "../jobs/escalations.ts";
import { appendItem, itemsOf, jobOf, setCourse } from "../jobs/plan.ts";
import { remember } from "../memory/memory.ts";
import { settleCandidate } from "../peers/discovery.ts";
import { dispatch, record } from "./act.ts";
import { closeItem } from "./close-item.ts";
import type { Cycle } from "./cycle.ts";
import { recentSteps } from "./steps.ts";

function tryAgain({ agent }: Cycle, { job, items }: Work): void {
  for (const item of items.filter((each) => each.state === "deferred" && testOf(each).kind === "operator")) {
    agent.db.run("UPDATE plan_item SET iteration_count = 0 WHERE id = ?", item.id);
    unblockItem(agent, item);
  }
  setCourse(agent, { ...job, stalled: 0, since_pass: 0 });
}

/** Carries out what the operator, or a Council at their request, decided. */
export async function obey(cycle: Cycle, { id, kind, state, subject, note, receipt_ref }: Escalation): Promise<string> {
  const { agent } = cycle;
  const approved = state === "approved";
  const { job_id, item_id, action = "", input = {}, candidate } = subject;
  const said = `${receipt_ref ? "A Council" : "The operator"} ${state} it. ${note ?? ""}`.trim();
  const summary = `action=noop;result=no-action;escalation=${id}`;
  cycle.stage(() => markApplied(agent, id));
  if (job_id === undefined) {
    cycle.stage(() => settleCandidate(agent, candidate ?? "", approved));
    return summary;
  }

  const work = { job: jobOf(agent, job_id), items: itemsOf(agent, job_id) };
  const item = work.items.find((each) => each.id === item_id);
  cycle.work = work;
  cycle.steps = recentSteps(agent, job_id);
  if (note && !receipt_ref) {
    const body = `On the job "${work.job.title}", the operator said: ${note}`;
    cycle.stage(() =>
      remember(agent, { system: "semantic", tag: "guidance", source_kind: "operator", body, why: `Escalation ${id}.` }),
    );
  }
  if (kind === "action" && approved) return dispatch(cycle, work, { action, input });
  if (kind === "action" || kind === "blocked")
    return record(cycle, job_id, { action, input }, { result: "denied", output: said });
  if (item) {
    const done = await closeItem(cycle, work, item, { accepted: approved, reason: said });
    return record(cycle, job_id, { action: "close-job-item", input: { itemId: item.id } }, done);
  }
  if (kind === "stalled" && approved) cycle.stage(() => tryAgain(cycle, work));
  else if (kind === "stalled" || approved) cycle.stage(() => closeIfDone(agent, job_id, true));
  else
    cycle.stage(() =>
      appendItem(agent, job_id, "operator", { description: note || `Finish the job: ${work.job.title}` }),
    );
  return summary;
}
