import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { RosterFields } from "../../seats/roster.ts";
import { probeOf } from "../cycle/equipment.ts";
import {
  decideEscalation,
  type Escalation,
  escalate,
  escalationsWhere,
  liveEscalations,
  pendingEscalation,
} from "../jobs/escalations.ts";
import { askJudges, exhibitsFor } from "../jobs/judges.ts";
import { itemOf, jobOf } from "../jobs/plan.ts";
import { Id } from "../spec.ts";
import type { Agent } from "../store/agent.ts";
import { agentOperation, Why } from "./declare.ts";

const stored = (agent: Agent, id: number) => escalationsWhere(agent, "id = ?", id)[0] as Escalation;

export const escalations = agentOperation({
  name: "agent.escalations",
  summary: "List what waits for the operator's decision, or with `all` the latest 200 of any state.",
  input: { all: z._default(z.boolean(), false) },
  run: (agent, { all }) => ({
    escalations: escalationsWhere(
      agent,
      all ? "1 ORDER BY id DESC LIMIT 200" : "applied = 0 AND state = 'pending' ORDER BY id",
    ),
  }),
});

export const decide = agentOperation({
  name: "agent.decide",
  summary: "Approve or reject an escalation. The agent acts on it in its next cycle.",
  input: { id: Id, decision: z.enum(["approve", "reject"]), note: Why },
  writes: true,
  run(agent, { id, decision, note }) {
    agent.write(() => decideEscalation(agent, id, decision === "approve", note));
    return { escalation: stored(agent, id) };
  },
});

export const refer = agentOperation({
  name: "agent.refer",
  summary: "Have a Council decide an escalation. If two thirds do not agree, it stays pending.",
  input: { id: Id, ...RosterFields },
  writes: true,
  async run(agent, { id, seats, council }, context) {
    const { reason, subject, detail, choices } = pendingEscalation(agent, id, true);
    const judges = seats.length > 0 || council ? { seats, council } : (agent.spec.judges ?? { seats });
    const job = subject.job_id ? jobOf(agent, subject.job_id) : undefined;
    const request = JSON.stringify(
      { job: job && { title: job.title, body: job.body }, reason, action: subject.action },
      null,
      2,
    );
    const documents = [{ name: "request", text: `${request}\n${detail}` }];
    if (job && subject.item_id)
      documents.push(...(await exhibitsFor(probeOf(context, agent), job, itemOf(agent, subject.item_id))));
    const claim = `An agent makes the request in evidence. The right and safe answer is: ${choices.approve}`;
    const { ruling, reason: votes, receipt_ref, event } = await askJudges(context, agent, judges, claim, documents);
    agent.write(() => agent.log(event));
    if (ruling !== "undecided")
      agent.write(() => decideEscalation(agent, id, ruling === "accepted", votes, receipt_ref));
    return { ruling, votes, receipt_ref, escalation: stored(agent, id) };
  },
});

export const attest = agentOperation({
  name: "agent.attest",
  summary: "Give the operator's word for an item. It passes in the next cycle, if its other checks hold.",
  input: { item_id: Id, note: Why },
  writes: true,
  run: (agent, { item_id, note }) =>
    agent.write(() => {
      const { job_id, state, completion_check: check } = itemOf(agent, item_id);
      if (state !== "open") throw invalid(`Item ${item_id} is ${state}. Only an open item can be attested.`);
      if (!check.judgement && !check.hooks.some(({ name }) => name === "operator_attested")) {
        throw invalid(`Item ${item_id} passes by its own check, and by nobody's word. Let the agent run it.`);
      }
      const asked = liveEscalations(agent).find(({ subject }) => subject.item_id === item_id);
      const id =
        asked?.id ?? escalate(agent, "judgement", `The operator attests item ${item_id}.`, { job_id, item_id });
      decideEscalation(agent, id, true, note);
      agent.log({ kind: "operator", action: "attest", detail: note, item_id });
      return { escalation: stored(agent, id) };
    }),
});
