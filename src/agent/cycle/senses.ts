import { toNexusError } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import { dueItems } from "../jobs/deferral.ts";
import type { Item } from "../jobs/plan.ts";
import { knownPeers } from "../peers/links.ts";
import type { Agent } from "../store/agent.ts";
import type { Equipment } from "./equipment.ts";

export type Sense = { name: string; state: "ok" | "failed"; data: string };

const LISTING_DEPTH = 2;

/** Shallow paths come first, since the end of a long listing is cut from the prompt. */
const listing = ({ workspace }: Equipment): string =>
  workspace
    .walk(workspace.root, LISTING_DEPTH)
    .sort((a, b) => a.depth - b.depth)
    .map(({ path, folder }) => workspace.name(path) + (folder ? "/" : ""))
    .join("\n");

const peerLines = (context: Context, agent: Agent): string =>
  knownPeers(context, agent)
    .map(({ name, essence, licensed }) => `${name} (${licensed ? "linked" : "not linked"}): ${essence}`)
    .join("\n");

function sense(name: string, read: () => string): Sense {
  try {
    return { name, state: "ok", data: read() };
  } catch (error) {
    return { name, state: "failed", data: toNexusError(error).message };
  }
}

export const readSenses = (context: Context, agent: Agent, equipment: Equipment): Sense[] => [
  sense("workspace", () => listing(equipment)),
  sense("peers", () => peerLines(context, agent)),
];

/** The deferred items whose wait is over. A test may name a sense, or a file as `file:PATH`. */
export const awakened = (context: Context, agent: Agent, equipment: Equipment): Promise<Item[]> =>
  dueItems(agent, {
    cycle: agent.get("cycle") + 1,
    probe: equipment.probe,
    sense: async (name) =>
      name.startsWith("file:")
        ? equipment.probe.text(name.slice("file:".length))
        : readSenses(context, agent, equipment).find((each) => each.name === name && each.state === "ok")?.data ||
          undefined,
  });
