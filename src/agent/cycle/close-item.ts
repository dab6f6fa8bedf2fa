import * as z from "zod/mini";
import { toNexusError } from "../../core/errors.ts";
import { shorten } from "../../core/text.ts";
import { stallJob, type Work } from "../jobs/agenda.ts";
import { attemptCheck, type CheckRun, markFailed, markPassed, recordJudgement } from "../jobs/checklist.ts";
import { escalate } from "../jobs/escalations.ts";
import { askJudges, exhibitsFor } from "../jobs/judges.ts";
import type { Item } from "../jobs/plan.ts";
import { remember } from "../memory/memory.ts";
import { overBudget } from "../spending.ts";
import type { Cycle } from "./cycle.ts";
import { type Done, ItemId, itemNamed, ownAction } from "./own-action.ts";
import { succeeded } from "./steps.ts";

export function pass(cycle: Cycle, run: CheckRun): void {
  const { agent, steps, step } = cycle;
  const { id, description } = run.item;
  const recipe = [...new Set([...steps, ...(step ? [step] : [])].filter(succeeded).map(({ action }) => action))].join(
    ", ",
  );
  cycle.passedAnItem = true;
  cycle.stage(() => {
    markPassed(agent, run);
    agent.db.run("UPDATE plan_item SET recipe = ? WHERE id = ?", recipe, id);
    const body = `The item "${shorten(description, 300)}" passed${recipe && ` after: ${recipe}`}.`;
    remember(agent, { system: "episodic", tag: "cycle-outcome", body, why: "What worked once may work again." });
  });
}

/** Has a Council settle a judgement. If there is none, or it cannot, the run comes back open, with the reason. */
async function judge(cycle: Cycle, work: Work, run: CheckRun): Promise<{ run: CheckRun; said: string }> {
  const { context, agent, spec, equipment } = cycle;
  const exhibits = await exhibitsFor(equipment.probe, work.job, run.item);
  const shown = `Files: ${exhibits.map(({ name }) => name).join(", ") || "none changed"}.`;
  if (run.outcome === "awaiting_operator" || !spec.judges || overBudget(agent)) return { run, said: shown };
  const claim = `The files in evidence are the work for the job "${work.job.title}". They meet this criterion: ${run.detail}`;
  try {
    const max_cost_usd = Math.max(0, spec.dials.budget - agent.get("spent").cost_usd);
    const { ruling, reason, event } = await askJudges(
      context,
      agent,
      { ...spec.judges, max_cost_usd },
      claim,
      exhibits,
    );
    cycle.log(event);
    const settled = ruling === "undecided" ? run : recordJudgement(run, ruling === "accepted", reason);
    return { run: settled, said: `${shown}\n${reason}` };
  } catch (error) {
    context.signal.throwIfAborted();
    return { run, said: `${shown}\nThe Council could not sit. ${toNexusError(error).message}` };
  }
}

const isOpen = ({ outcome }: CheckRun): boolean => outcome === "judgement_required" || outcome === "awaiting_operator";

/** Runs an item's whole check, and stages what follows. `ruling` is the operator's, where a judgement went to them. */
export async function closeItem(
  cycle: Cycle,
  work: Work,
  item: Item,
  ruling?: { accepted: boolean; reason: string },
): Promise<Done> {
  const { agent } = cycle;
  let run = await attemptCheck(item, work.items, cycle.equipment.probe);
  let said = "";
  if (isOpen(run) && ruling) run = recordJudgement(run, ruling.accepted, ruling.reason);
  else if (isOpen(run)) ({ run, said } = await judge(cycle, work, run));

  const { outcome, detail } = run;
  if (outcome === "passed") {
    pass(cycle, run);
    return { result: "ok", output: `Item ${item.id} passed.` };
  }
  if (isOpen(run)) {
    const subject = { job_id: item.job_id, item_id: item.id };
    cycle.stage(() => escalate(agent, "judgement", `Does item ${item.id} meet this? ${detail}`, subject, said));
    return { result: "denied", output: "The operator will judge this item." };
  }
  if (outcome !== "blocked") cycle.stage(() => markFailed(agent, run));
  if (outcome === "iteration_cap_exceeded") {
    const reason = `Item ${item.id} has failed its check ${item.iteration_count + 1} times.`;
    cycle.stage(() => stallJob(agent, item.job_id, reason, detail));
  }
  return { result: "exec_error", output: `Item ${item.id} did not pass. ${detail}` };
}

export const closeJobItem = ownAction({
  name: "close-job-item",
  summary: "Run an item's check once its work is done. The item passes only if the check does.",
  input: z.object({ itemId: ItemId, why: z._default(z.string(), "") }),
  run: ({ itemId }, { cycle, work }) => closeItem(cycle, work, itemNamed(work, itemId)),
});
