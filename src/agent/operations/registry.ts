import * as z from "zod/mini";
import { NexusError } from "../../core/errors.ts";
import { type Host, service } from "../../core/host.ts";
import { operation } from "../../core/operation.ts";
import { Card } from "../peers/invite.ts";
import { HEARTBEAT_MS } from "../peers/registry-client.ts";
import { scrubbed } from "./declare.ts";

const MAX_ENTRIES = 1000;

/** It lives in the memory of the server that hosts it. After a restart, each agent registers again at its next beat. */
const table = service(() => new Map<string, Card & { seen_at_ms: number }>());

function liveEntries(host: Host) {
  const entries = host.use(table);
  for (const [id, { seen_at_ms }] of entries) if (Date.now() - seen_at_ms > 3 * HEARTBEAT_MS) entries.delete(id);
  return entries;
}

const Which = z.pick(Card, { lattice_id: true });

export const register = operation({
  name: "agent.registry.register",
  summary: "List an agent in the peer registry that this process hosts.",
  input: Card,
  run(card, context) {
    const entries = liveEntries(context);
    if (entries.size >= MAX_ENTRIES && !entries.has(card.lattice_id)) {
      throw new NexusError("registry_full", `The registry holds ${MAX_ENTRIES} agents. Withdraw some.`);
    }
    entries.set(card.lattice_id, { ...scrubbed(context, card), seen_at_ms: Date.now() });
    return {};
  },
});

export const heartbeat = operation({
  name: "agent.registry.heartbeat",
  summary: "Keep an entry alive. One that is silent for 90 seconds is dropped.",
  input: Which,
  run({ lattice_id }, context) {
    const entry = liveEntries(context).get(lattice_id);
    if (!entry) throw new NexusError("agent_not_found", "The registry does not list that agent. Register it again.");
    entry.seen_at_ms = Date.now();
    return {};
  },
});

export const withdraw = operation({
  name: "agent.registry.withdraw",
  summary: "Take an agent off the peer registry.",
  input: Which,
  run: ({ lattice_id }, context) => ({ withdrawn: liveEntries(context).delete(lattice_id) }),
});

export const peers = operation({
  name: "agent.registry.peers",
  summary: "List the agents in the peer registry.",
  input: z.object({}),
  run: (_, context) => ({ entries: [...liveEntries(context).values()] }),
});
