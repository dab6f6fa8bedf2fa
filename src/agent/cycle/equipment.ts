import { lstatSync, statSync } from "node:fs";
import { invalid } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import type { Seat } from "../../models/seat.ts";
import { redact } from "../../scrubber/scrub.ts";
import { openSeat } from "../../seats/open-seat.ts";
import { resolveMembers } from "../../seats/roster.ts";
import type { ToolResult } from "../../tools/tool.ts";
import { Toolbox } from "../../tools/toolbox.ts";
import type { Workspace } from "../../tools/workspace.ts";
import type { Probe } from "../jobs/hooks.ts";
import { adoptedTools } from "../peers/discovery.ts";
import { peerJobStatus } from "../peers/links.ts";
import type { Agent } from "../store/agent.ts";
import { type MenuEntry, menuEntry } from "./menu.ts";
import type { Call } from "./steps.ts";

const UNKNOWN_WINDOW = 32_768;

/** All that an agent has of the outside: a seat that it can ask, and tools. Neither shows it a credential. */
export interface Equipment {
  seat: Seat;
  window(): Promise<number>;
  workspace: Workspace;
  tools: MenuEntry[];
  dangerous: string[];
  /** `consent` is asked just before a dangerous tool runs, with the command or the diff. */
  use(call: Call, consent: (details: string) => boolean): Promise<ToolResult>;
  probe: Probe;
}

export async function seatNamed(context: Context, name: string): Promise<Seat> {
  const [member] = resolveMembers(context, { seats: [name] });
  if (!member || member.adapter_id === "offline") {
    throw invalid("An agent needs a model, and the offline engine is none. Name a seat such as ollama:qwen3:8b.");
  }
  return openSeat(context, member);
}

/** The operator wrote the checks, so nobody is asked before one runs. The sandbox and the host list still apply. */
export function probeOf(context: Context, agent: Agent): Probe {
  const toolbox = new Toolbox(context, {
    caller: `agent:${agent.name}:check`,
    workspace: agent.spec.workspace,
    trust: true,
  });
  const { workspace } = toolbox;
  const size = async (path: string): Promise<number | undefined> => {
    const stats = statSync(workspace.resolve(path), { throwIfNoEntry: false });
    return stats?.isFile() ? stats.size : undefined;
  };
  return {
    size,
    text: async (path) =>
      (await size(path)) === undefined ? undefined : redact(workspace.readText(workspace.resolve(path)).toString()),
    files: () =>
      workspace
        .walk(workspace.root)
        .filter(({ folder }) => !folder)
        .map(({ path }) => ({ name: workspace.name(path), changed: lstatSync(path).mtimeMs })),
    async command(command, cwd) {
      const { status, text } = await toolbox.call("shell", { command, cwd }, context.signal);
      return { ok: status === "ok", output: text };
    },
    async httpStatus(url) {
      const { http_status, text } = await toolbox.call("fetch", { url }, context.signal);
      if (http_status === undefined) throw invalid(text);
      return http_status;
    },
    peerJob: (peer, key) => peerJobStatus(context, agent, peer, key),
  };
}

export async function equip(context: Context, agent: Agent): Promise<Equipment> {
  const { seat: seatName, workspace, manifest } = agent.spec;
  const seat = await seatNamed(context, seatName);
  const extra = await adoptedTools(context, agent);
  let consentNow = (_details: string): boolean => false;
  let window: number | undefined;
  const toolbox = new Toolbox(context, {
    caller: `agent:${agent.name}`,
    workspace,
    only: [...manifest, ...extra.map(({ name }) => name)],
    extra,
    confirm: ({ details }) => consentNow(details),
  });
  const tools = await toolbox.list();
  return {
    seat,
    async window() {
      window ??= (await seat.window(context.signal)) ?? UNKNOWN_WINDOW;
      return window;
    },
    workspace: toolbox.workspace,
    dangerous: tools.filter((tool) => tool.class === "dangerous").map(({ name }) => name),
    tools: tools.map((tool) => menuEntry(tool.name, tool.summary, tool.parameters())),
    use({ action, input }, consent) {
      consentNow = consent;
      return toolbox.call(action, input, context.signal);
    },
    probe: probeOf(context, agent),
  };
}
