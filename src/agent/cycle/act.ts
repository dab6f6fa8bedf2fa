import { statSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { NexusError } from "../../core/errors.ts";
import { shorten } from "../../core/text.ts";
import type { ToolResult } from "../../tools/tool.ts";
import type { Work } from "../jobs/agenda.ts";
import { escalate, markApplied } from "../jobs/escalations.ts";
import { autonomyResolve, discern, type Proposal } from "../substrate/index.ts";
import { OWN_ACTIONS } from "./actions.ts";
import type { Cycle } from "./cycle.ts";
import { guard } from "./guards.ts";
import { clearIntent, recordIntent, wasInterrupted } from "./intents.ts";
import type { Done } from "./own-action.ts";
import { briefly, type Call, keyOf } from "./steps.ts";

const OUTPUT_CHARS = 24_000;

function stampOf({ equipment }: Cycle, { action, input }: Call): string | null {
  try {
    const stats = action === "read" && statSync(equipment.workspace.resolve(String(input.path)));
    return stats ? `${stats.size}:${stats.mtimeMs}` : null;
  } catch {
    return null;
  }
}

/** Notes what the cycle did, and gives the act phase's summary. */
export function record(cycle: Cycle, job_id: number, call: Call, { result, output }: Done, effect = false): string {
  const { action } = call;
  const input = briefly(call.input);
  const facts = { key: keyOf(call), stamp: stampOf(cycle, call), effect: Number(effect) };
  cycle.step = { cycle: cycle.number, job_id, action, input, result, output: shorten(output, OUTPUT_CHARS), ...facts };
  return `action=${action};result=${result}`;
}

/** A small model invents folders for its files, and repeats them until it is given a real path. */
function pathHint({ senses }: Cycle, { input: { path } }: Call, { status }: ToolResult): string {
  if (status === "ok" || typeof path !== "string") return "";
  const listed = senses.find(({ name }) => name === "workspace")?.data.split("\n") ?? [];
  const meant = !listed.includes(path) && listed.find((each) => basename(each) === basename(path));
  const better = meant || (status === "denied" && isAbsolute(path) && basename(path));
  return better ? ` Did you mean the path "${better}"?` : "";
}

function fromTool({ status, text, exit_code }: ToolResult): Done {
  const result = { ok: "ok", denied: "denied", timeout: "exec_error", error: "exec_error" }[status];
  return { result: typeof exit_code === "number" ? `${result};exit=${exit_code}` : result, output: text };
}

/** Runs a call, unless it needs the operator. `doubt` is a reason to ask them that holds for any kind of action. */
export async function dispatch(cycle: Cycle, work: Work, call: Call, doubt?: string): Promise<string> {
  const { agent, spec, decided } = cycle;
  const job_id = work.job.id;
  let effect = false;
  let asked: Done | undefined;

  function intend(): void {
    agent.db.transaction(() => {
      recordIntent(agent, cycle.number, job_id, call);
      // An approval is good for one run, even if that run is cut short.
      if (decided) markApplied(agent, decided.id);
    });
    effect = true;
  }

  function ask(reason: string, detail: string): Done {
    cycle.stage(() => escalate(agent, "action", reason, { job_id, ...call }, detail));
    return { result: "denied", output: "It waits for the operator's approval." };
  }

  function consent(details: string): boolean {
    if (decided ? decided.detail === details : !doubt && spec.granted.includes(call.action)) intend();
    else if (decided)
      asked = ask("The file changed after this was approved, so it would now do something else.", details);
    else asked = ask(doubt ?? `${call.action} is dangerous, and was not granted.`, details);
    return effect;
  }

  async function run(): Promise<Done> {
    if (doubt && !cycle.equipment.dangerous.includes(call.action))
      return ask(doubt, JSON.stringify(call.input, null, 2));
    const own = OWN_ACTIONS.find(({ entry }) => entry.name === call.action);
    if (own) return own.run(call.input, { cycle, work, intend });
    const result = await cycle.equipment.use(call, consent);
    return asked ?? fromTool({ ...result, text: result.text + pathHint(cycle, call, result) });
  }

  const done = await run().catch((error): Done => {
    cycle.context.signal.throwIfAborted();
    if (!(error instanceof NexusError)) throw error;
    return { result: "exec_error", output: error.message };
  });
  if (effect) cycle.stage(() => clearIntent(agent, call));
  return record(cycle, job_id, call, done, effect);
}

/** The laws, then the guards, and only then the action. */
export async function act(
  cycle: Cycle,
  work: Work,
  proposal: Proposal,
  grounding: NonNullable<Cycle["grounding"]>,
): Promise<string> {
  const { agent, spec, steps } = cycle;
  const job_id = work.job.id;
  const call = { action: proposal.action, input: proposal.input };
  const refuse = (law: string, reason: string): string =>
    record(cycle, job_id, call, { result: `refused_by_substrate;law=${law}`, output: reason });

  const discernment = discern(proposal, grounding.perceived);
  const resolution = autonomyResolve(discernment, spec.dials.autonomy);
  const worst = discernment.findings.filter(({ outcome }) => outcome === discernment.outcome);
  const reasons = worst.map(({ law, reason }) => `${law}: ${reason}`).join(" ");
  cycle.discernment = discernment;
  if (discernment.outcome === "block") {
    if (resolution === "wait_operator") cycle.stage(() => escalate(agent, "blocked", reasons, { job_id, ...call }));
    return refuse(worst[0]?.law ?? "", reasons);
  }

  const next = { cycle: cycle.number, action: call.action, key: keyOf(call), stamp: stampOf(cycle, call) };
  const refusal = guard(next, { steps, inView: grounding.inView, stalled: work.job.stalled });
  if (refusal) {
    cycle.log({ kind: "substrate", outcome: "block", ...refusal });
    return refuse(refusal.law, refusal.reason);
  }
  const interrupted =
    wasInterrupted(agent, call) && "An earlier run ended during this very action, which may have taken effect.";
  return dispatch(cycle, work, call, interrupted || (resolution === "execute" ? undefined : reasons));
}
