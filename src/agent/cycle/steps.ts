import type { JsonObject } from "../../core/json.ts";
import { ref } from "../../core/ref.ts";
import { shorten } from "../../core/text.ts";
import type { Agent } from "../store/agent.ts";

export type Call = { action: string; input: JsonObject };

/** What one cycle did. The latest steps are the agent's working memory; the trace keeps them all. */
export type Step = {
  cycle: number;
  job_id: number;
  action: string;
  input: string;
  /** The same for the same action with the same input. */
  key: string;
  /** 1 if it may have changed something. */
  effect: number;
  /** `ok`, `denied`, `exec_error` and so on, maybe with `;exit=N` or `;law=L` after it. */
  result: string;
  output: string;
  /** The size and time of the file that it read. */
  stamp: string | null;
};

const KEPT_STEPS = 12;

export const keyOf = ({ action, input }: Call): string => ref("call", [action, input]);

export const briefly = (input: JsonObject): string =>
  shorten(
    JSON.stringify(input, (_, value) => (typeof value === "string" ? shorten(value, 400) : value)),
    1200,
  );

export const succeeded = ({ result }: Pick<Step, "result">): boolean => result.startsWith("ok");

/** Oldest first. */
export const recentSteps = ({ db }: Agent, job_id: number): Step[] =>
  db.all<Step>("SELECT * FROM step WHERE job_id = ? ORDER BY cycle", job_id);

export function recordStep({ db }: Agent, step: Step): void {
  const { cycle, job_id, action, input, key, effect, result, output, stamp } = step;
  const values = [cycle, job_id, action, input, key, effect, result, output, stamp];
  db.run("INSERT OR REPLACE INTO step VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values);
  db.run(`DELETE FROM step WHERE cycle <= (SELECT cycle FROM step ORDER BY cycle DESC LIMIT 1 OFFSET ${KEPT_STEPS})`);
}
