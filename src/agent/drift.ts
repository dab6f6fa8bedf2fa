import { glance } from "./jobs/checklist.ts";
import type { Probe } from "./jobs/hooks.ts";
import { itemsWhere } from "./jobs/plan.ts";
import type { Agent } from "./store/agent.ts";

export type Drift = { key: string; rule: string; detail: string };

const WINDOW_CYCLES = 100;
const BLOCKS = 10;
const RECENT_ITEMS = 20;

function offPurpose({ db }: Agent, since: number): Drift[] {
  const sql = `SELECT body ->> 'law' AS law, count(*) AS count FROM trace
    WHERE cycle > ? AND kind = 'substrate' AND outcome = 'block' GROUP BY law HAVING count >= ${BLOCKS}`;
  return db.all<{ law: string; count: number }>(sql, since).map(({ law, count }) => ({
    key: `off_purpose:${law}`,
    rule: "off_purpose",
    detail: `You keep being blocked by ${law} (${count} times lately). Change your approach.`,
  }));
}

/** A granted tool was granted for a reason. */
function unusedTools(agent: Agent, since: number): Drift[] {
  const sql = "SELECT DISTINCT body ->> 'action' AS action FROM trace WHERE cycle > ? AND kind = 'cognition'";
  const used = agent.db.all<{ action: string }>(sql, since).map(({ action }) => action);
  const unused = since < 0 || used.length === 0 ? [] : agent.spec.granted.filter((tool) => !used.includes(tool));
  const detail = `You have not used ${unused.join(", ")} in ${WINDOW_CYCLES} cycles. Check whether the work needs it.`;
  return unused.length > 0 ? [{ key: "tool_unused", rule: "tool_unused", detail }] : [];
}

/** Items that passed, and whose files no longer bear that out. */
async function brokenClaims(agent: Agent, probe: Probe): Promise<Drift[]> {
  const found: Drift[] = [];
  for (const item of itemsWhere(
    agent,
    `state = 'passed' AND source != 'plan' ORDER BY id DESC LIMIT ${RECENT_ITEMS}`,
  )) {
    for (const hook of item.completion_check.hooks) {
      if (hook.name !== "file_exists" && hook.name !== "content_contains") continue;
      const size = await probe.size(hook.args.path).catch(() => undefined);
      const { fault } = await glance({ ...item, completion_check: { hooks: [hook] } }, probe);
      if (size && !fault) continue;
      const unmet = hook.name === "file_exists" ? "gate_minbytes_unmet" : "gate_content_unmet";
      const detail = `Item ${item.id} passed, but now ${fault ?? `${hook.args.path} is empty.`}`;
      found.push({ key: `${item.id}:${hook.name}:${hook.args.path}`, rule: size ? unmet : "claim_vs_disk", detail });
    }
  }
  return found;
}

export async function findDrift(agent: Agent, probe: Probe): Promise<Drift[]> {
  const since = agent.get("cycle") - WINDOW_CYCLES;
  return [...(await brokenClaims(agent, probe)), ...offPurpose(agent, since), ...unusedTools(agent, since)];
}

/** A finding shows in prompts until a review no longer finds it. */
export function replaceFindings(agent: Agent, findings: Drift[]): void {
  const known = new Set(agent.db.all<Drift>("SELECT key FROM finding").map(({ key }) => key));
  agent.db.run("DELETE FROM finding");
  for (const { key, rule, detail } of findings) {
    agent.db.run("INSERT OR REPLACE INTO finding VALUES (?, ?, ?)", key, rule, detail);
    if (!known.has(key)) agent.log({ kind: "subconscious", rule, detail });
  }
}
