import type { Agent } from "../store/agent.ts";
import { briefly, type Call, keyOf, recordStep, type Step } from "./steps.ts";

/** Commit this before a side effect. The cycle's own commit clears it, so one that is left marks a crash. */
export function recordIntent({ db }: Agent, cycle: number, job_id: number, call: Call): void {
  const values = [keyOf(call), cycle, job_id, call.action, briefly(call.input)];
  db.run("INSERT OR REPLACE INTO intent (key, cycle, job_id, action, input) VALUES (?, ?, ?, ?, ?)", ...values);
}

export function clearIntent({ db }: Agent, call: Call): void {
  db.run("DELETE FROM intent WHERE key = ?", keyOf(call));
}

/** Whether this very call was once begun and never seen to end. */
export const wasInterrupted = ({ db }: Agent, call: Call): boolean =>
  db.get("SELECT 1 FROM intent WHERE key = ?", keyOf(call)) !== undefined;

/** Tells the operator and the model of an action that a crash cut short. Its cycle's number is not used again. */
export function reportInterrupted(agent: Agent): void {
  for (const intent of agent.db.all<Step>("SELECT * FROM intent WHERE reported = 0")) {
    const { cycle, action, input, key } = intent;
    const output = "The run ended during this action. It may have taken effect, so look before you go on.";
    agent.set("cycle", Math.max(cycle, agent.get("cycle")));
    recordStep(agent, { ...intent, effect: 1, result: "interrupted", output, stamp: null });
    agent.db.run("UPDATE intent SET reported = 1 WHERE key = ?", key);
    const output_summary = `action=${action};result=interrupted`;
    agent.log({ kind: "phase", phase: "act", result: "failed", output_summary, failed_reason: output, input });
  }
}
