import { shorten } from "../../core/text.ts";
import { closeIfDone, nextWork, stallJob, type Work } from "../jobs/agenda.ts";
import { glance } from "../jobs/checklist.ts";
import { unblockItem } from "../jobs/deferral.ts";
import { liveEscalations } from "../jobs/escalations.ts";
import { readyItems, setCourse } from "../jobs/plan.ts";
import { countAccess, recall, remember } from "../memory/memory.ts";
import { sweep } from "../memory/subconscious.ts";
import { mayThink } from "../spending.ts";
import type { Phase } from "../store/trace.ts";
import { act } from "./act.ts";
import { pass } from "./close-item.ts";
import type { Cycle } from "./cycle.ts";
import { decide } from "./decide.ts";
import { ground, SHOWN_ITEMS } from "./ground.ts";
import { STALL } from "./guards.ts";
import { obey } from "./obey.ts";
import { awakened, readSenses } from "./senses.ts";
import { recentSteps, recordStep, succeeded } from "./steps.ts";

type Summary = string | undefined;

export const glanceAt = ({ probe }: Cycle["equipment"], { items }: Work) =>
  Promise.all(
    readyItems(items)
      .slice(0, SHOWN_ITEMS)
      .map(async (item) => ({ id: item.id, ...(await glance(item, probe)) })),
  );

async function observe(cycle: Cycle): Promise<Summary> {
  const { context, agent, equipment } = cycle;
  cycle.senses = readSenses(context, agent, equipment);
  for (const item of await awakened(context, agent, equipment)) cycle.stage(() => unblockItem(agent, item));
  cycle.decided = liveEscalations(agent).find(({ state }) => state !== "pending");
  cycle.work = cycle.decided ? undefined : nextWork(agent);
  cycle.steps = cycle.work ? recentSteps(agent, cycle.work.job.id) : [];
  return cycle.senses.map(({ name, state }) => `${name}=${state}`).join(";");
}

function recallPhase(cycle: Cycle): Summary {
  const { agent, work, spec, steps } = cycle;
  if (!work) return undefined;
  const topic = `${readyItems(work.items)[0]?.description} ${work.job.title}`;
  cycle.memories = recall(agent, topic, spec.dials.memoryRecallBreadth, steps[0]?.cycle ?? cycle.number);
  cycle.stage(() => countAccess(agent, cycle.memories));
  return `memories=${cycle.memories.length}`;
}

/** An item that already holds needs no model. */
async function groundPhase(cycle: Cycle): Promise<Summary> {
  if (!cycle.work || !mayThink(cycle.agent)) return undefined;
  const states = await glanceAt(cycle.equipment, cycle.work);
  if (states.some(({ run }) => run)) return undefined;
  await ground(cycle, cycle.work, new Map(states.map(({ id, fault }) => [id, fault])));
  return `chars=${cycle.grounding?.prompt.length}`;
}

function actPhase(cycle: Cycle): Promise<Summary> | Summary {
  const { decided, work, proposal, grounding } = cycle;
  if (decided) return obey(cycle, decided);
  return work && proposal && grounding && act(cycle, work, proposal, grounding);
}

function judge(cycle: Cycle): Summary {
  const flagged = cycle.discernment?.findings.filter(({ reason }) => reason) ?? [];
  for (const { law, outcome, reason } of flagged)
    cycle.log({ kind: "substrate", outcome, law, reason: shorten(reason, 1000) });
  return cycle.discernment && `outcome=${cycle.discernment.outcome};findings=${flagged.length}`;
}

async function write(cycle: Cycle): Promise<Summary> {
  const { agent, work, step, proposal } = cycle;
  if (step) cycle.stage(() => recordStep(agent, step));
  if (work && step?.effect) {
    const body = `For "${shorten(work.job.title, 120)}": ${step.action} ${shorten(step.input, 200)} gave ${step.result}.`;
    const why = proposal?.grounds.evidence ?? "It changed something.";
    cycle.stage(() => remember(agent, { system: "episodic", tag: "decision", body, why }));
  }
  cycle.stage(() => sweep(agent));
  if (!work) return undefined;
  if (!cycle.passedAnItem && (step?.effect || !cycle.grounding)) {
    for (const { run } of await glanceAt(cycle.equipment, work)) if (run) pass(cycle, run);
  }
  cycle.stage(() => closeIfDone(agent, work.job.id));
  return `job=${work.job.id};passed=${cycle.passedAnItem}`;
}

/** Counts the cycles that brought nothing new. One that only waited or obeyed is not counted. */
function pulse(cycle: Cycle): Summary {
  const { agent, work, step, steps, proposal, passedAnItem, spec } = cycle;
  if (!work || !(cycle.grounding || passedAnItem)) return undefined;
  const { job } = work;
  const isNew = step && succeeded(step) && step.action !== "defer-item" && !steps.some(({ key }) => key === step.key);
  const stalled = passedAnItem || isNew ? 0 : job.stalled + 1;
  const since_pass = passedAnItem ? 0 : job.since_pass + 1;
  cycle.stage(() => setCourse(agent, { ...job, notes: proposal?.grounds.notes ?? job.notes, stalled, since_pass }));
  if (stalled >= STALL.escalateAt || since_pass >= spec.dials.patience) {
    const cause =
      stalled >= STALL.escalateAt ? `nothing new for ${stalled} cycles` : `no item passed for ${since_pass} cycles`;
    cycle.stage(() => stallJob(agent, job.id, `The job "${job.title}" is stuck: ${cause}.`, step?.output));
  }
  return `stalled=${stalled}`;
}

/** Each gives its summary, or nothing when it had nothing to do. */
export const PHASE_STEPS: Record<Phase, (cycle: Cycle) => Summary | Promise<Summary>> = {
  observe,
  recall: recallPhase,
  ground: groundPhase,
  decide: (cycle) => cycle.grounding && decide(cycle, cycle.grounding),
  act: actPhase,
  judge,
  write,
  pulse,
};
