import { NexusError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { shorten } from "../../core/text.ts";
import { askSeat } from "../../models/ask-seat.ts";
import { Budget } from "../../models/budget.ts";
import { worstCost } from "../../models/estimate.ts";
import { type Message, SeatFailure } from "../../models/seat.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import { recordReply } from "../../stenographer/record.ts";
import { overBudget, recordSpending } from "../spending.ts";
import type { RppPrompt } from "../substrate/index.ts";
import type { Cycle } from "./cycle.ts";
import { menuOf, moreGrounds } from "./ground.ts";
import { dominantAction } from "./guards.ts";
import { decisionSchema, withoutFiller } from "./menu.ts";
import { type Reading, readProposal } from "./proposal.ts";

const RETRIES = 2;
const BLANK = JSON.stringify({ evidence: "This seat has no model.", step: { action: "noop", input: {} } });

/** The only way in which an agent reaches its model. It takes nothing but a wrapped prompt. */
async function think(cycle: Cycle, prompt: RppPrompt, schema: JsonObject, complaint?: string): Promise<string> {
  const { context, agent, equipment, spec } = cycle;
  const spent = agent.get("spent").cost_usd;
  const budget = new Budget(spec.dials.budget, spent);
  const priced = !equipment.seat.price || worstCost(equipment.seat, { messages: [] }) !== null;
  const seat = priced ? budget.wrap(equipment.seat) : equipment.seat;
  const split = prompt.indexOf("\n<reality>");
  const again = complaint ? `\nYour last reply could not be read. ${complaint} Reply with one JSON object only.` : "";
  const messages: Message[] = [
    { role: "system", content: prompt.slice(0, split) },
    { role: "user", content: prompt.slice(split + 1) + again },
  ];
  let calls = 1;
  try {
    const reply = await askSeat(seat, {
      messages,
      schema,
      task: { type: "form", blank: BLANK },
      signal: context.signal,
    });
    const attempt = complaint ? "restatement" : "initial";
    recordReply(context, { action_type: "agent.decision", context: { attempt }, seat, messages, reply });
    return reply.text;
  } catch (error) {
    if (error instanceof SeatFailure) calls = error.usage?.calls ?? 1;
    else if (error instanceof NexusError && error.code === "budget_exceeded") calls = 0;
    throw error;
  } finally {
    const record = (): void => recordSpending(agent, { calls, cost_usd: priced ? budget.spentUsd - spent : null });
    // Money that was spent stays spent, even if the cycle is lost.
    if (seat.price) record();
    else cycle.stage(record);
  }
}

/** A small model repeats itself, so what a guard has just refused is left out of the form for a cycle. */
function schemaFor(cycle: Cycle, { perceived }: NonNullable<Cycle["grounding"]>): JsonObject {
  const { steps, work } = cycle;
  const refused = steps.slice(-1).filter(({ result }) => /law=(?:persistence|read-cap)/.test(result));
  const barred = [refused[0]?.action, dominantAction(steps, work?.job.stalled ?? 0)];
  const menu = menuOf(cycle).filter(({ name }) => !barred.includes(name));
  return decisionSchema(menu, [...perceived.items], moreGrounds(perceived));
}

const TOO_LONG = "It ran on and was cut off. Keep each field short.";

export async function decide(cycle: Cycle, grounding: NonNullable<Cycle["grounding"]>): Promise<string> {
  const schema = schemaFor(cycle, grounding);
  let complaint: string | undefined;
  for (let attempt = 0; attempt <= RETRIES && !(complaint && overBudget(cycle.agent)); attempt += 1) {
    const text = await think(cycle, grounding.prompt, schema, complaint).catch((error) => {
      if (error instanceof SeatFailure && ["output_cap", "runaway"].includes(error.reason)) return undefined;
      throw error;
    });
    const reading: Reading = text === undefined ? { problem: TOO_LONG } : readProposal(text);
    const action = "proposal" in reading ? reading.proposal.action : null;
    cycle.log({
      kind: "cognition",
      action,
      prompt: abridged(grounding.prompt),
      reasoning: shorten(text ?? TOO_LONG, 8000),
    });
    if ("proposal" in reading) {
      const input = withoutFiller(
        menuOf(cycle).find(({ name }) => name === action),
        reading.proposal.input,
      );
      // Escapes can hide a secret from the scrubber until the reply is parsed.
      cycle.proposal = scrubJson({ ...reading.proposal, input }).value;
      return `action=${action};blocks=${reading.blocks}`;
    }
    complaint = reading.problem;
  }
  throw new NexusError("parse_failure", `parse_failure: no reply could be read. ${complaint}`);
}

/** The end of a prompt tells most about a decision. */
const abridged = (prompt: string): string =>
  prompt.length <= 12_000 ? prompt : `${prompt.slice(0, 4000)}\n[…]\n${prompt.slice(-7990)}`.toWellFormed();

/** A test for `tsc`: it fails to compile if a bare string could ever be passed to `think`. */
false satisfies string extends Parameters<typeof think>[1] ? true : false;
