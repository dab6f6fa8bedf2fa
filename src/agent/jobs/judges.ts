import type { Context } from "../../core/operation.ts";
import { shorten } from "../../core/text.ts";
import type { Verdict } from "../../council/verdict.ts";
import type { RosterChoice } from "../../seats/roster.ts";
import { recordSpending } from "../spending.ts";
import type { Agent } from "../store/agent.ts";

import type { TraceEvent } from "../store/trace.ts";
import { type Probe, pathsOf } from "./hooks.ts";
import type { Item, Job } from "./plan.ts";

/** A file system's clock is coarser than ours. */
const FILE_CLOCK_MS = 1000;
const MAX_EXHIBITS = 20;
const EXHIBIT_CHARS = 200_000;

/** What a judge is shown: the files that the check or the item names, then those that changed during the job. */
export async function exhibitsFor(probe: Probe, job: Job, item: Item) {
  const words = `${item.description} ${item.completion_check.judgement?.criterion}`;
  const files = probe.files().sort((a, b) => b.changed - a.changed);
  const chosen = [
    ...files.filter(({ name }) => words.includes(name)),
    ...files.filter(({ changed }) => changed >= job.opened_ms - FILE_CLOCK_MS),
  ];
  const names = [...new Set([...pathsOf(item.completion_check), ...chosen.map(({ name }) => name)])].slice(
    0,
    MAX_EXHIBITS,
  );
  const texts = await Promise.all(names.map((name) => probe.text(name).catch(() => undefined)));
  return names.flatMap((name, index) => (texts[index] ? [{ name, text: shorten(texts[index], EXHIBIT_CHARS) }] : []));
}

export type Ruling = {
  ruling: "accepted" | "rejected" | "undecided";
  reason: string;
  receipt_ref: string;
  /** For the trace. */
  event: TraceEvent;
};

/** Puts a claim to a Council, at the agent's expense. */
export async function askJudges(
  context: Context,
  agent: Agent,
  judges: RosterChoice & { max_cost_usd?: number },
  question: string,
  documents: { name: string; text: string }[],
): Promise<Ruling> {
  const request = { ...judges, kind: "proposition", question, documents };
  const { result, ballots, usage, receipt_ref } = (await context.call("council.ask", request)) as Verdict;
  const ruling = result.ruling ?? "undecided";
  const votes = ballots.map(
    ({ member_id, choice, rationale }) => `${member_id} (${choice}): ${shorten(rationale, 400)}`,
  );
  const reason = shorten([`The Council's ruling: ${ruling}.`, ...votes].join("\n"), 4000);
  recordSpending(agent, usage);
  const event: TraceEvent = {
    kind: "council",
    outcome: ruling,
    question: shorten(question, 4000),
    detail: reason,
    receipt_ref,
  };
  return { ruling, reason, receipt_ref, event };
}
