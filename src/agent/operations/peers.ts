import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Integer, Prose, Text } from "../../core/fields.ts";
import { discover as discoverTools } from "../peers/discovery.ts";
import { readInvite, writeInvite } from "../peers/invite.ts";
import { addLink, knownPeers, removeLink } from "../peers/links.ts";
import { RegistryUrl } from "../peers/registry-client.ts";
import { Name } from "../spec.ts";
import { summaryOf } from "../status.ts";
import { openAgent } from "../store/agents.ts";
import { agentOperation } from "./declare.ts";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export const share = agentOperation({
  name: "agent.share",
  summary: "Let peers reach an agent over MCP on loopback, and write its invite. `off` ends that and voids the invite.",
  input: {
    port: z.optional(Integer(1024, 65_535)),
    skills: z._default(z.boolean(), false),
    registry: z.optional(RegistryUrl),
    off: z._default(z.boolean(), false),
  },
  writes: true,
  async run(agent, { port, skills, registry, off }, { warn }) {
    const collaboration = off
      ? null
      : { port: port ?? agent.spec.collaboration?.port ?? (await freePort()), skills, registry };
    if (collaboration) writeInvite(agent, collaboration.port);
    agent.write(() => {
      agent.set("spec", { ...agent.spec, collaboration });
      agent.log({ kind: "operator", action: "lifecycle", detail: off ? "No longer shared." : "Shared with peers." });
    });
    if (off) rmSync(agent.files.invite, { force: true });
    else if (summaryOf(agent).live) warn(`${agent.name} is running. This takes effect when it is next started.`);
    return { collaboration, invite_path: off ? null : agent.files.invite };
  },
});

export const link = agentOperation({
  name: "agent.link",
  summary: "License an agent to approach a peer: a shared agent of this home, or the one in an invite file.",
  input: { peer: z.optional(Name), invite_path: z.optional(Text), remove: z._default(z.boolean(), false) },
  writes: true,
  async run(agent, { peer, invite_path, remove }, context) {
    if (!peer === !invite_path) throw invalid("Give either a peer's name or the path of its invite.");
    const local = peer && !remove ? await openAgent(context, peer) : undefined;
    if (local && !local.spec.collaboration)
      throw invalid(`${peer} is not shared. Run "nexus agent share ${peer}" first.`);
    const path = local?.files.invite ?? invite_path;
    const invite = path ? readInvite(path) : undefined;
    if (invite?.lattice_id === agent.spec.lattice_id) throw invalid("An agent cannot be its own peer. Name another.");
    const name = invite?.name ?? peer ?? "";
    agent.write(() => {
      if (invite && !remove) addLink(agent, invite);
      else removeLink(agent, name);
      agent.log({
        kind: "operator",
        action: "lifecycle",
        detail: `${remove ? "Unlinked from" : "Linked to"} ${name}.`,
      });
    });
    return { peers: knownPeers(context, agent) };
  },
});

export const discover = agentOperation({
  name: "agent.discover",
  summary:
    "Search a tool registry, and adopt what the substrate admits. Every adopted tool needs approval for each call.",
  input: { registry: RegistryUrl, query: Prose(200) },
  writes: true,
  run: async (agent, { registry, query }, context) => ({
    candidates: await discoverTools(context, agent, registry, query),
  }),
});
