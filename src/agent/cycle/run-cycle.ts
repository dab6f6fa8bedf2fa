import { type NexusError, toNexusError } from "../../core/errors.ts";
import { shorten } from "../../core/text.ts";
import { StatusFailure } from "../../models/status-failure.ts";
import { redact } from "../../scrubber/scrub.ts";
import { deferItem } from "../jobs/deferral.ts";
import { readyItems } from "../jobs/plan.ts";
import { PHASES, type TraceEvent } from "../store/trace.ts";
import type { Cycle } from "./cycle.ts";
import { PHASE_STEPS } from "./phases.ts";

const UNKNOWN_RESET_MS = 60_000;

export const isUsageLimit = (error: unknown): error is StatusFailure =>
  error instanceof StatusFailure && ["rate_limited", "payment_required"].includes(error.reason);

function waitOutLimit(cycle: Cycle, { delayMs, message }: StatusFailure): void {
  const { agent, work, number } = cycle;
  const resume_at_ms = Date.now() + Math.max(0, delayMs ?? UNKNOWN_RESET_MS);
  const condition = `The limit resets at ${new Date(Math.min(resume_at_ms, 8e15)).toISOString()}.`;
  const test = { kind: "cycle_after" as const, cycle: number + (delayMs === undefined ? 5 : 10) };
  const [item] = readyItems(work?.items ?? []);
  cycle.log({ kind: "operator", action: "usage_limit", detail: `${message.split(". ", 2).join(". ")}. ${condition}` });
  cycle.stage(() => agent.set("resume_at_ms", resume_at_ms));
  if (item)
    cycle.stage(() => deferItem(agent, item, { reason: "The seat's usage limit was reached.", condition, test }));
}

/** Runs the eight phases and commits them. A failed cycle commits too, and gives its error. A cancelled one leaves nothing. */
export async function runCycle(cycle: Cycle): Promise<NexusError | undefined> {
  const { signal, report } = cycle.context;
  let failure: NexusError | undefined;
  for (const phase of PHASES) {
    report?.({ type: "round", name: `cycle ${cycle.number}: ${phase}` });
    const started = performance.now();
    // Staged first and filled in last, so that a phase's row comes before its consequences.
    const entry: TraceEvent = { kind: "phase", phase };
    cycle.log(entry);
    const row = (fields: object): object =>
      Object.assign(entry, { duration_ms: Math.round((performance.now() - started) * 100) / 100, ...fields });
    // Replies that cannot be read count towards a stall, or a model could give them for ever.
    const goesOn = !failure || (phase === "pulse" && failure.code === "parse_failure");
    try {
      const output_summary = goesOn ? await PHASE_STEPS[phase](cycle) : undefined;
      const { input, output } = (phase === "act" && cycle.step) || {};
      row({
        result: output_summary ? "ok" : "skipped",
        output_summary,
        input,
        output: output && shorten(output, 2000),
      });
    } catch (thrown) {
      signal.throwIfAborted();
      failure = toNexusError(thrown);
      row({ result: "failed", failed_reason: redact(failure.message) });
      if (isUsageLimit(thrown)) waitOutLimit(cycle, thrown);
    }
  }
  cycle.commit();
  return failure;
}
