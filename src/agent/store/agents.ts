import { existsSync, readdirSync } from "node:fs";
import { NexusError } from "../../core/errors.ts";
import { type Host, service } from "../../core/host.ts";
import { withLock } from "../../store/lock.ts";
import { Agent, filesOf } from "./agent.ts";
import { newestSnapshot, restore } from "./snapshots.ts";

const opened = service(
  () => new Map<string, Agent>(),
  (agents) => {
    for (const agent of agents.values()) agent.close();
  },
);

/** Opens the file for this name, and makes it if there is none. */
export function agentFile(host: Host, name: string): Agent {
  const agents = host.use(opened);
  const agent = agents.get(name) ?? new Agent(host.roots.agents, name);
  agents.set(name, agent);
  return agent;
}

export async function findAgent(host: Host, name: string): Promise<Agent | undefined> {
  const root = host.roots.agents;
  const files = filesOf(root, name);
  const lost = (): boolean => !existsSync(files.sqlite);
  // A server may outlive a file that it had open.
  if (lost()) host.use(opened).delete(name);
  if (lost() && newestSnapshot(files.snapshots)) {
    await withLock(files.clockLock, AbortSignal.timeout(60_000), async () => {
      if (!lost()) return;
      await restore(root, name);
      agentFile(host, name).db.exec("PRAGMA journal_mode = WAL");
    });
  }
  const agent = lost() ? undefined : agentFile(host, name);
  return agent?.exists ? agent : undefined;
}

export async function openAgent(host: Host, name: string): Promise<Agent> {
  const agent = await findAgent(host, name);
  if (agent) return agent;
  throw new NexusError("agent_not_found", `There is no agent "${name}". "nexus agent list" shows those that exist.`);
}

export function agentNames({ roots }: Host): string[] {
  const files = existsSync(roots.agents) ? readdirSync(roots.agents) : [];
  return [
    ...new Set(files.flatMap((file) => /^([a-z0-9][a-z0-9_-]*)\.(?:sqlite|snapshots)$/.exec(file)?.[1] ?? [])),
  ].sort();
}
