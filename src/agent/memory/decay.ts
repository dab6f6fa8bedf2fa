import type { Agent } from "../store/agent.ts";
import { DAY_MS, forget, type Memory, remember } from "./memory.ts";

const TAU_MS = 7 * DAY_MS;
const FORGET_BELOW = 0.05;

/** Past these counts the weakest go, so that recall costs the same at any age. */
const MAX_EPISODES = 300;
const MAX_PROMOTED = 300;

const durability = ({ accesses, accessed_ms }: Memory, scale: number, now: number): number =>
  Math.log(accesses + 1) * Math.exp(-(now - accessed_ms) / (TAU_MS * scale));

/** Forgets weak episodes, and turns into knowledge those that were still being recalled a day after they happened. */
export function decay(agent: Agent, now = Date.now()): { forgotten: number; promoted: number } {
  const { memoryDurability, promotionThreshold } = agent.spec.dials;
  const strongestFirst = (condition: string) =>
    agent.db
      .all<Memory>(`SELECT * FROM memory WHERE ${condition}`)
      .map((memory) => ({ ...memory, strength: durability(memory, memoryDurability, now) }))
      .sort((a, b) => b.strength - a.strength);

  const counts = { forgotten: 0, promoted: 0 };
  for (const [rank, episode] of strongestFirst("system = 'episodic'").entries()) {
    const lasting = episode.strength > promotionThreshold && episode.accessed_ms - episode.created_ms > DAY_MS;
    if (!lasting && episode.strength >= FORGET_BELOW && rank < MAX_EPISODES) continue;
    if (lasting) remember(agent, { ...episode, system: "semantic", source_kind: "promoted" });
    forget(agent, episode);
    counts[lasting ? "promoted" : "forgotten"] += 1;
  }
  for (const surplus of strongestFirst("source_kind = 'promoted'").slice(MAX_PROMOTED)) {
    forget(agent, surplus);
    counts.forgotten += 1;
  }
  return counts;
}
