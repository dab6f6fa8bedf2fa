import type { Usage } from "../models/usage.ts";
import type { Agent } from "./store/agent.ts";

export function recordSpending(agent: Agent, { calls, cost_usd }: Pick<Usage, "calls" | "cost_usd">): void {
  agent.db.transaction(() => {
    const spent = agent.get("spent");
    agent.set("spent", {
      calls: spent.calls + calls,
      cost_usd: spent.cost_usd + (cost_usd ?? 0),
      unpriced_calls: spent.unpriced_calls + (cost_usd === null ? calls : 0),
    });
  });
}

/** Why no more may be spent, if that is so. */
export function overBudget(agent: Agent): string | undefined {
  const { budget, unpricedCalls } = agent.spec.dials;
  const { cost_usd, unpriced_calls } = agent.get("spent");
  if (cost_usd > 0 && cost_usd >= budget) return `Its budget of $${budget} is spent. Raise the dial "budget".`;
  if (unpriced_calls === 0 || unpriced_calls < unpricedCalls) return undefined;
  return `It has made ${unpriced_calls} calls of unknown price. Raise the dial "unpricedCalls".`;
}

export const mayThink = (agent: Agent): boolean => !overBudget(agent) && Date.now() >= agent.get("resume_at_ms");
