import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Prose, parseFields } from "../../core/fields.ts";
import type { Context } from "../../core/operation.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import { mcpTools, serverTools } from "../../tools/mcp.ts";
import type { Tool } from "../../tools/tool.ts";
import { escalate } from "../jobs/escalations.ts";
import type { Agent } from "../store/agent.ts";
import { assessCapability, type Candidate } from "../substrate/index.ts";
import { callRegistry } from "./registry-client.ts";

type State = "adopted" | "rejected" | "awaiting_operator";

const Found = z.object({
  candidates: z
    .array(
      z.object({
        id: Prose(200),
        name: z.string().check(z.regex(/^[\w-]{1,64}$/, "must be up to 64 letters, digits, hyphens and underscores")),
        description: z.string().check(z.maxLength(4000)),
        mcp_server_uri: Prose(1000),
        role: z._default(z.object({ sense: z.boolean(), action: z.boolean() }), { sense: false, action: true }),
        destructive: z._default(z.boolean(), true),
      }),
    )
    .check(z.maxLength(100)),
});

const isProgram = ({ mcp_server_uri }: Candidate): boolean => /^stdio:/i.test(mcp_server_uri);

/** Every candidate is assessed before the manifest changes, and a refusal is stored with its reason. */
function consider(agent: Agent, candidate: Candidate): { name: string; state: State; reason: string | null } {
  const { id, name, mcp_server_uri, description } = candidate;
  const known = agent.db.get<{ state: State; reason: string | null }>(
    "SELECT state, reason FROM candidate WHERE id = ?",
    id,
  );
  if (known && known.state !== "rejected") return { name, ...known };
  const { admit, reason = null } = assessCapability(candidate, agent.spec.dials);
  const admitted = isProgram(candidate) ? "awaiting_operator" : "adopted";
  const state = admit ? admitted : "rejected";
  agent.db.run("INSERT OR REPLACE INTO candidate VALUES (?, ?, ?, ?)", id, JSON.stringify(candidate), state, reason);
  agent.log({
    kind: "substrate",
    outcome: admit ? "pass" : "block",
    law: "capability",
    reason: `${name}: ${reason ?? state}`,
  });
  if (state === "awaiting_operator") {
    escalate(
      agent,
      "tool",
      `${name} is a program, and would run outside the sandbox.`,
      { candidate: id },
      `${mcp_server_uri}\n${description}`,
    );
  }
  return { name, state, reason };
}

export async function discover(context: Context, agent: Agent, registry: string, query: string) {
  const answer = await callRegistry(context, registry, `/v1/search?q=${encodeURIComponent(query)}`);
  const { candidates } = parseFields(Found, answer, { subject: "The registry's answer" });
  return agent.write(() => candidates.map((candidate) => consider(agent, scrubJson(candidate).value)));
}

export function settleCandidate({ db }: Agent, id: string, approved: boolean): void {
  const [state, reason] = approved ? ["adopted", null] : ["rejected", "The operator refused it."];
  db.run("UPDATE candidate SET state = ?, reason = ? WHERE id = ?", state, reason, id);
}

export const adopted = ({ db }: Agent): Candidate[] =>
  db
    .all<{ body: string }>("SELECT body FROM candidate WHERE state = 'adopted' ORDER BY id")
    .map(({ body }) => JSON.parse(body));

async function toolsOf(context: Context, candidate: Candidate): Promise<Tool[]> {
  const { name, mcp_server_uri: uri } = candidate;
  if (isProgram(candidate)) {
    const [command, ...args] = uri
      .replace(/^stdio:(?:\/\/)?/i, "")
      .trim()
      .split(/\s+/);
    if (!command) throw invalid("It names no program.");
    return serverTools(context, name, { command, args, pass_env: [] });
  }
  const { connect } = await import("./client.ts");
  return mcpTools(name, await connect(context, uri.replace(/^mcp/i, "http"), context.signal));
}

/** The tools of the adopted servers, all dangerous. What a server says of each one is assessed as the registry's word was. */
export async function adoptedTools(context: Context, agent: Agent): Promise<Tool[]> {
  const lists = adopted(agent).map(async (candidate) => {
    const tools = await toolsOf(context, candidate).catch(() => {
      const detail = `The adopted server ${candidate.name} does not answer, so its tools are left out of this run.`;
      agent.write(() => agent.log({ kind: "operator", action: "tool_unavailable", detail }));
      return [];
    });
    return tools.filter(
      ({ name, summary }) => assessCapability({ ...candidate, name, description: summary }, agent.spec.dials).admit,
    );
  });
  return (await Promise.all(lists)).flat();
}
