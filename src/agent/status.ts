import { countOpenJobs } from "./jobs/agenda.ts";
import { liveEscalations } from "./jobs/escalations.ts";
import type { Activity, Agent } from "./store/agent.ts";

export type Status = Activity | "paused" | "stopped" | "crashed";

/** An agent's line in a roster. */
export function summaryOf(agent: Agent) {
  const { lattice_id, role, seat, workspace, dials } = agent.spec;
  const live = agent.isLive;
  const activity = agent.get("activity");
  let status: Status = live ? (activity?.status ?? "running") : "stopped";
  if (agent.get("paused")) status = "paused";
  if (activity && !live) status = "crashed";
  return {
    name: agent.name,
    lattice_id,
    role,
    seat,
    workspace,
    autonomy: dials.autonomy,
    status: status as Status,
    detail: (live && activity?.detail) || "",
    /** Whether some process is running it now. */
    live,
    /** Whether a server should run it, after a restart too. */
    resident: agent.get("resident"),
    cycle: agent.get("cycle"),
    open_jobs: countOpenJobs(agent),
    pending_escalations: liveEscalations(agent).filter(({ state }) => state === "pending").length,
    spent: agent.get("spent"),
    last_trace_id: agent.trace.lastId(),
  };
}

export type Summary = ReturnType<typeof summaryOf>;
