import { invalid } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { shorten } from "../../core/text.ts";
import type { SqlValue } from "../../store/database.ts";
import type { Agent } from "../store/agent.ts";

/** What each kind of escalation asks, and what the two answers do. */
const KINDS = {
  action: { approve: "Run exactly this action.", reject: "Do not run it." },
  blocked: { approve: null, reject: "Let the agent try something else." },
  judgement: { approve: "Pass the item, if its other checks still hold.", reject: "Send the item back." },
  stalled: { approve: "Let the agent try again.", reject: "Give up the job." },
  close_job: { approve: "Close the job.", reject: "Keep it open, with your note as a new item." },
  tool: { approve: "Adopt the tool, and let its program start.", reject: "Do not adopt it." },
};

type Subject = { job_id?: number; item_id?: number; action?: string; input?: JsonObject; candidate?: string };

export type Escalation = {
  id: number;
  cycle: number;
  at_ms: number;
  kind: keyof typeof KINDS;
  state: "pending" | "approved" | "rejected";
  reason: string;
  subject: Subject;
  /** What to read before deciding, such as a diff. */
  detail: string;
  note: string | null;
  receipt_ref: string | null;
  /** What each answer does. A blocked action cannot be approved. */
  choices: { approve: string | null; reject: string };
};

export const escalationsWhere = ({ db }: Agent, condition: string, ...values: SqlValue[]): Escalation[] =>
  db
    .all<Escalation & { subject: string }>(
      `SELECT id, cycle, at_ms, kind, state, reason, subject, detail, note, receipt_ref FROM escalation WHERE ${condition}`,
      ...values,
    )
    .map((row) => ({ ...row, subject: JSON.parse(row.subject), choices: KINDS[row.kind] }));

/** Those that are pending, or decided and not yet acted on. Each holds its own job, and no other. */
export const liveEscalations = (agent: Agent): Escalation[] => escalationsWhere(agent, "applied = 0 ORDER BY id");

export function escalate(
  agent: Agent,
  kind: Escalation["kind"],
  reason: string,
  subject: Subject,
  detail = "",
): number {
  const { lastInsertRowid } = agent.db.run(
    "INSERT INTO escalation (cycle, at_ms, kind, reason, subject, detail) VALUES (?, ?, ?, ?, ?, ?)",
    ...[agent.get("cycle"), Date.now(), kind, reason, JSON.stringify(subject), detail],
  );
  const escalation_id = Number(lastInsertRowid);
  if (kind !== "blocked") {
    agent.log({ kind: "substrate", outcome: "escalate", law: null, reason: shorten(reason, 2000), escalation_id });
  }
  return escalation_id;
}

export function pendingEscalation(agent: Agent, id: number, approving: boolean): Escalation {
  const [escalation] = escalationsWhere(agent, "id = ?", id);
  if (!escalation) throw invalid(`${agent.name} has no escalation ${id}. Its status lists them.`);
  if (escalation.state !== "pending")
    throw invalid(`Escalation ${id} was already ${escalation.state}. Nothing changed.`);
  if (approving && !escalation.choices.approve) {
    throw invalid(
      `A law blocked the action in escalation ${id}, so nobody can approve it. Reject it, and the agent goes on.`,
    );
  }
  return escalation;
}

export function decideEscalation(agent: Agent, id: number, approve: boolean, note: string, receipt_ref?: string): void {
  pendingEscalation(agent, id, approve);
  const state = approve ? "approved" : "rejected";
  const sql = "UPDATE escalation SET state = ?, note = ?, receipt_ref = ? WHERE id = ?";
  agent.db.run(sql, state, note, receipt_ref ?? null, id);
  const detail = `Escalation ${id} was ${state}. ${note}`.trim();
  agent.log({ kind: "operator", action: "escalation_decided", escalation_id: id, detail, receipt_ref });
}

export function markApplied({ db }: Agent, id: number): void {
  db.run("UPDATE escalation SET applied = 1 WHERE id = ?", id);
}
