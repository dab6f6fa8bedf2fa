import type { Agent } from "../store/agent.ts";
import type { Probe } from "./hooks.ts";
import { type Item, itemsWhere, logJob, reopenJob } from "./plan.ts";

export type UnblockTest =
  | { kind: "cycle_after"; cycle: number }
  | { kind: "sense_present"; sense: string }
  | { kind: "sense_data_contains"; sense: string; needle: string }
  | { kind: "peer_job_closed"; peer: string; key: string }
  | { kind: "operator" };

export type Deferral = { reason: string; condition: string; test: UnblockTest };

export const testOf = ({ unblock_test }: Item): UnblockTest => JSON.parse(unblock_test as string);

export const deferredItems = (agent: Agent): Item[] => itemsWhere(agent, "state = 'deferred'");

/** Whether the wait ends without anybody's help. Such an item keeps its job open. */
export const resumesByItself = (item: Item): boolean =>
  item.state === "deferred" && ["cycle_after", "peer_job_closed"].includes(testOf(item).kind);

export function deferItem(
  agent: Agent,
  item: Pick<Item, "id" | "job_id">,
  { reason, condition, test }: Deferral,
): void {
  const { changes } = agent.db.run(
    `UPDATE plan_item SET state = 'deferred', defer_reason = ?, unblock_condition = ?, unblock_test = ?
     WHERE id = ? AND state = 'open'`,
    ...[reason, condition, JSON.stringify(test), item.id],
  );
  if (changes > 0) logJob(agent, "item_deferred", item.job_id, item.id, reason);
}

/** The reason stays on the item, for whoever asks later why it waited. */
export function unblockItem(agent: Agent, item: Item): void {
  agent.db.run("UPDATE plan_item SET state = 'open' WHERE id = ? AND state = 'deferred'", item.id);
  reopenJob(agent, item.job_id);
  logJob(agent, "item_unblocked", item.job_id, item.id, item.unblock_condition ?? "");
}

interface Now {
  cycle: number;
  /** What a sense shows, in full. */
  sense(name: string): Promise<string | undefined>;
  probe: Probe;
}

async function isMet(test: UnblockTest, { cycle, sense, probe }: Now): Promise<boolean> {
  switch (test.kind) {
    case "cycle_after":
      return cycle >= test.cycle;
    case "sense_present":
      return (await sense(test.sense)) !== undefined;
    case "sense_data_contains":
      return (await sense(test.sense))?.includes(test.needle) ?? false;
    case "peer_job_closed":
      return (await probe.peerJob(test.peer, test.key))?.startsWith("closed") ?? false;
    case "operator":
      return false;
  }
}

/** The deferred items whose wait is over. A test that cannot be run is not met. */
export async function dueItems(agent: Agent, now: Now): Promise<Item[]> {
  const items = deferredItems(agent);
  const met = await Promise.all(items.map((item) => isMet(testOf(item), now).catch(() => false)));
  return items.filter((_, index) => met[index]);
}
