import { effectScope } from "vue";
import type { Resident } from "../../src/fronts/bridge/residents.ts";
import type { OutputOf } from "../lib/api.ts";
import { useResource } from "../lib/state.ts";

export type AgentStatus = OutputOf<"agent.status"> & { agent: Resident };

const useRoster = () => useResource<{ agents: Resident[]; warnings?: string[] }>(() => "agents", 2000);

/** Kept fresh for as long as the console is open, since every page shows how much waits for approval. */
export const roster = effectScope().run(useRoster) as ReturnType<typeof useRoster>;
