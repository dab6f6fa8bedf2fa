import { rmSync } from "node:fs";
import { join } from "node:path";
import { NexusError } from "../../core/errors.ts";
import { type Host, service } from "../../core/host.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Context } from "../../core/operation.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import { privateFolder } from "../../store/database.ts";
import type { Agent } from "../store/agent.ts";
import { type Card, type Invite, readInvite, saveInvite } from "./invite.ts";

const PEER_MS = 5000;

/** What each running agent last heard from its registry. */
export const heardOf = service(() => new Map<string, Card[]>());

/** A peer is licensed only by the operator's link. One that a registry lists is known of, and no more. */
export function knownPeers(host: Host, agent: Agent): { name: string; essence: string; licensed: boolean }[] {
  const linked = agent.db.all<Card>("SELECT name, essence FROM peer ORDER BY name");
  const others = (host.use(heardOf).get(agent.name) ?? []).filter(
    ({ name }) => name !== agent.name && !linked.some((peer) => peer.name === name),
  );
  return [...linked, ...others].map(({ name, essence }, index) => ({ name, essence, licensed: index < linked.length }));
}

const inviteOf = ({ files }: Agent, peer: string): string => join(files.links, `${peer}.json`);

export function addLink(agent: Agent, invite: Invite): void {
  privateFolder(agent.files.links);
  saveInvite(inviteOf(agent, invite.name), invite);
  agent.db.run("INSERT OR REPLACE INTO peer VALUES (?, ?, ?)", invite.name, invite.lattice_id, invite.essence);
}

export function removeLink(agent: Agent, peer: string): void {
  rmSync(inviteOf(agent, peer), { force: true });
  agent.db.run("DELETE FROM peer WHERE name = ?", peer);
}

/** Calls one of a linked peer's tools. Any failure is `peer_silent`. */
export async function callPeer(
  context: Context,
  agent: Agent,
  name: string,
  tool: string,
  args: object,
): Promise<JsonObject> {
  const { connect } = await import("./client.ts");
  try {
    const { mcp_uri, token } = readInvite(inviteOf(agent, name));
    const signal = AbortSignal.any([context.signal, AbortSignal.timeout(PEER_MS)]);
    const client = await connect(context, mcp_uri, signal, token);
    const call = client.callTool(
      { name: tool, arguments: { from_lattice_id: agent.spec.lattice_id, ...args } },
      { signal },
    );
    const { structuredContent } = await call.finally(() => client.close());
    return scrubJson({ ...(structuredContent as JsonObject) }).value;
  } catch {
    context.signal.throwIfAborted();
    throw new NexusError(
      "peer_silent",
      `${name} does not answer. It may not be running, or its invite may have changed.`,
    );
  }
}

/** Handing over the same job again only asks how it is going. */
export async function peerJobStatus(
  context: Context,
  agent: Agent,
  peer: string,
  key: string,
): Promise<string | undefined> {
  const row = agent.db.get<{ job: string }>("SELECT job FROM delegation WHERE key = ?", key);
  const answer = row && (await callPeer(context, agent, peer, "delegate", { job: JSON.parse(row.job) }));
  return ["open", "closed_full", "closed_partial"].find((status) => status === answer?.status);
}
