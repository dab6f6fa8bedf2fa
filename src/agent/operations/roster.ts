import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import * as z from "zod/mini";
import { invalid, NexusError, toNexusError } from "../../core/errors.ts";
import { Prose, Text } from "../../core/fields.ts";
import { type Context, operation } from "../../core/operation.ts";
import { worstCost } from "../../models/estimate.ts";
import { RosterFields, resolveRoster } from "../../seats/roster.ts";
import { Toolbox } from "../../tools/toolbox.ts";
import { seatNamed } from "../cycle/equipment.ts";
import type { Drift } from "../drift.ts";
import { liveEscalations } from "../jobs/escalations.ts";
import { remember } from "../memory/memory.ts";
import { adopted } from "../peers/discovery.ts";
import { knownPeers } from "../peers/links.ts";
import { ROLE_NAMES, ROLES } from "../roles.ts";
import { DEFAULT_DIALS, DialChanges, Name, type Spec } from "../spec.ts";
import { type Summary, summaryOf } from "../status.ts";
import { agentFile, agentNames, findAgent } from "../store/agents.ts";
import { LAWS } from "../substrate/index.ts";
import { agentOperation, scrubbed } from "./declare.ts";
import { latestJobs } from "./jobs.ts";

/** These hold the user's own data. */
const PERSONAL = ["notes", "todos"];

async function checkTools(context: Context, workspace: string, allow: string[]): Promise<string> {
  const toolbox = new Toolbox(context, { caller: "agent.create", workspace });
  toolbox.workspace.resolve(toolbox.workspace.root);
  const known =
    allow.length === 0 ? [] : (await toolbox.list()).map(({ name }) => name).filter((name) => !PERSONAL.includes(name));
  const unknown = allow.find((name) => !known.includes(name));
  if (unknown === "fetch") throw invalid("fetch is off. List hosts under tools.fetch_hosts in config.toml.");
  if (unknown) throw invalid(`There is no tool "${unknown}" to allow. Use one of: ${known.join(", ")}.`);
  return toolbox.workspace.root;
}

export const create = operation({
  name: "agent.create",
  summary: "Create an agent with a seat, a workspace and a role.",
  input: z.object({
    name: Name,
    seat: Text,
    workspace: Text,
    role: z._default(z.enum(ROLE_NAMES), "software-engineer"),
    identity: z.optional(Prose(4000)).check(z.describe("Added to the role's own description")),
    allow: z._default(z.array(Text), []).check(z.describe("Tools that it may use without approval")),
    judges: z
      .optional(z.object(RosterFields))
      .check(z.describe("The Council for judgement checks. Default: the operator")),
    dials: z._default(DialChanges, {}),
  }),
  writes: true,
  async run({ name, seat, role, identity, allow, judges, dials, ...given }, context) {
    const opened = await seatNamed(context, seat);
    const workspace = await checkTools(context, given.workspace, allow);
    if (opened.price && worstCost(opened, { messages: [] }) === null) {
      context.warn(`The price of ${seat} is not known, so the dial "unpricedCalls" bounds it in place of the budget.`);
    }
    if (judges && resolveRoster(context, judges).some(({ model_id }) => model_id === opened.member.model_id)) {
      context.warn("The agent's own model is among its judges, so it helps to grade its own work.");
    }
    const spec: Spec = {
      lattice_id: randomUUID(),
      seat,
      workspace,
      role,
      identity: `${ROLES[role].identity} ${scrubbed(context, identity ?? "")}`.trim(),
      manifest: [...new Set([...ROLES[role].tools, ...allow])],
      granted: allow,
      judges: judges ?? null,
      dials: {
        ...DEFAULT_DIALS,
        ...Object.fromEntries(Object.entries(dials).filter(([, value]) => value !== undefined)),
      },
      collaboration: null,
    };
    // This restores a lost agent of the same name, whose trace must not be taken over.
    await findAgent(context, name);
    const agent = agentFile(context, name);
    agent.write(() => {
      if (agent.exists)
        throw new NexusError("agent_exists", `There is an agent "${name}" already. Choose another name.`);
      for (const leftover of [agent.files.trace, agent.files.invite]) rmSync(leftover, { force: true });
      agent.set("spec", spec);
      agent.log({
        kind: "operator",
        action: "lifecycle",
        detail: `Created. Granted: ${allow.join(", ") || "nothing"}.`,
      });
      for (const body of ROLES[role].knowledge) {
        remember(agent, {
          system: "semantic",
          tag: "guidance",
          source_kind: "operator",
          body,
          why: "It comes with the role.",
        });
      }
    });
    return { agent: summaryOf(agent), sqlite_path: agent.files.sqlite };
  },
});

export const list = operation({
  name: "agent.list",
  summary: "List the agents. A server should run those that are `resident` and not `live`.",
  input: z.object({}),
  async run(_, context) {
    const agents: Summary[] = [];
    for (const name of agentNames(context)) {
      try {
        const agent = await findAgent(context, name);
        if (agent) agents.push(summaryOf(agent));
      } catch (error) {
        context.warn(`${name} was left out. ${toNexusError(error).message}`);
      }
    }
    return { agents };
  },
});

export const roles = operation({
  name: "agent.roles",
  summary: "List the roles, the laws and the default dials.",
  input: z.object({}),
  run: () => ({ roles: ROLE_NAMES.map((name) => ({ name, ...ROLES[name] })), laws: LAWS, dials: DEFAULT_DIALS }),
});

export const status = agentOperation({
  name: "agent.status",
  summary: "Show one agent: its settings, latest jobs, pending escalations and last ten decisions.",
  input: {},
  run(agent, _, context) {
    const { identity, manifest, granted, judges, dials, collaboration } = agent.spec;
    const count = (system: string): number =>
      agent.db.get<{ count: number }>("SELECT count(*) AS count FROM memory WHERE system = ?", system)?.count ?? 0;
    type Decision = { cycle: number; action: string; input: string; result: string };
    const decisions = agent.db.all<Decision>(
      "SELECT cycle, action, input, result FROM step ORDER BY cycle DESC LIMIT 10",
    );
    return {
      agent: summaryOf(agent),
      ...{ identity, manifest, granted, judges, dials, collaboration },
      adopted: adopted(agent).map(({ name }) => name),
      peers: knownPeers(context, agent),
      memory: { episodic: count("episodic"), semantic: count("semantic") },
      findings: agent.db.all<Drift>("SELECT * FROM finding"),
      jobs: latestJobs(agent, 10),
      escalations: liveEscalations(agent).filter(({ state }) => state === "pending"),
      decisions,
    };
  },
});
