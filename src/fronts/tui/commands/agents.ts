import { escalationLines, isNotable, rosterTable, statusText, traceLine } from "../../cli/commands/agent-words.ts";
import type { Desk, Scene } from "../desk.ts";
import { block } from "../screen/entries.ts";
import { fold } from "../screen/text.ts";
import { borrowed } from "./borrowed.ts";
import { type Command, firstWord, warn } from "./command.ts";

const WAIT_MS = 250;

/** The two lines that say how to decide. What is to be decided starts with a bar, and is never changed. */
const withSlashes = (text: string): string => text.replace(/^ {2}nexus agent /gm, "  /agent ");

export async function countApprovals(desk: Desk) {
  const { agents } = await desk.runtime.call("agent.list", {});
  desk.approvals = agents.reduce((sum, { pending_escalations }) => sum + pending_escalations, 0);
  desk.onChange();
  return agents;
}

const agentNames = async (desk: Desk): Promise<string[]> => (await countApprovals(desk)).map(({ name }) => name);

async function showEscalations({ room, call }: Scene, name: string): Promise<void> {
  for (const escalation of (await call("agent.escalations", { name })).escalations)
    room.show(block((style) => withSlashes(escalationLines(name, escalation, style).join("\n"))));
}

async function runAgent(scene: Scene, name: string): Promise<void> {
  const { desk, room, call } = scene;
  const { agent } = await call("agent.status", { name });
  if (agent.status === "paused" && !agent.live) await call("agent.lifecycle", { name, action: "resume" });
  let over = false;
  async function follow(): Promise<void> {
    for (let after_id = agent.last_trace_id, drained = false; !drained; ) {
      const wasOver = over;
      const trace = await desk.runtime.call("agent.trace", {
        name,
        after_id,
        limit: 1000,
        wait_ms: over ? 0 : WAIT_MS,
      });
      for (const entry of trace.entries.filter(isNotable)) room.show((width) => fold(traceLine(entry, width), width));
      after_id = trace.last_id;
      drained = wasOver && trace.entries.length === 0;
    }
  }
  const running = call("agent.run", { name, until_done: true }).finally(() => {
    over = true;
  });
  const [response] = await Promise.all([running, follow()]);
  room.note(`${name}'s run has ended (${response.ended.replaceAll("_", " ")}). ${response.detail ?? ""}`);
  warn(scene, response);
  await countApprovals(desk);
  if (!scene.signal.aborted) await showEscalations(scene, name);
}

const cliAgent = borrowed(
  {
    name: "agent",
    usage: "[create|job|approve|reject|refer|tell|pause|...]",
    summary: "work with an agent, as on the command line",
  },
  async () => (await import("../../cli/commands/agent.ts")).agent,
);

export const AGENT_COMMANDS: Command[] = [
  {
    name: "agents",
    summary: "list the agents, and what waits for your decision",
    also: ["approvals"],
    async run(scene) {
      const agents = await countApprovals(scene.desk);
      if (agents.length === 0) return scene.room.note("There is no agent. /agent create --help shows how to make one.");
      scene.room.show(block(() => rosterTable(agents)));
      for (const { name, pending_escalations } of agents)
        if (pending_escalations > 0) await showEscalations(scene, name);
    },
  },
  {
    ...cliAgent,
    complete: (desk, words) => (words ? agentNames(desk) : (cliAgent.complete?.(desk, words) ?? [])),
    async run(scene, rest, commands) {
      await cliAgent.run(scene, rest, commands);
      await countApprovals(scene.desk);
    },
  },
  {
    name: "agent run",
    usage: "NAME",
    summary: "run an agent until it has no job left or needs you",
    pace: "aside",
    rooms: ["#agents"],
    complete: agentNames,
    run: (scene, rest) => runAgent(scene, firstWord(rest)[0]),
  },
  {
    name: "agent status",
    usage: "NAME",
    summary: "show its jobs, and what waits for you",
    complete: agentNames,
    async run({ room, call }, name) {
      const status = await call("agent.status", { name });
      room.show(
        block((style) => withSlashes(statusText(status, style))),
        { fromTop: true },
      );
    },
  },
];
